"""Sounds of Blocks, Builder and Tiles."""

from assets.synthesis.effect_parts import FAINT, LOUD, PLAIN, SOFT, Sounds, chord, knock, rubble, run, whoosh
from assets.synthesis.instruments import bell, chip, crash, kick, marimba, pluck
from assets.synthesis.waves import SQUARE, TRIANGLE, hiss, mix, sweep


def sounds() -> Sounds:
    yield "shift", FAINT, knock(520, 0.035)
    yield "rotate", FAINT, sweep(560, 900, 0.06, TRIANGLE)
    yield "hold", SOFT, mix(whoosh(800, 4000, 0.1), (0.03, sweep(440, 660, 0.1, TRIANGLE)))
    yield "soft_drop", FAINT, knock(300, 0.035)
    yield "hard_drop", PLAIN, mix(kick(), 0.7 * knock(190, 0.12), 0.4 * hiss(500, 4000, 0.07))
    yield "lock", SOFT, knock(240, 0.09)
    yield "line_clear", PLAIN, mix(run(pluck, "A4 E5 A5", 0.045, 0.2), 0.5 * whoosh(2500, 8000, 0.25))
    yield "quad", LOUD, mix(run(chip, "A4 C5 E5 A5 C6 E6", 0.045, 0.25), kick(), (0.2, crash()))
    yield "t_spin", PLAIN, mix(sweep(300, 1400, 0.14, SQUARE, 1) / 2, (0.12, run(bell, "B5 E6", 0.06)))
    yield "combo", SOFT, run(marimba, "E5 A5", 0.04)
    shimmer = run(bell, "C5 E5 G5 B5 D6 G6 B6", 0.06, 0.5)
    yield "perfect_clear", LOUD, mix(shimmer, (0.36, chord(chip, "G4 D5 B5", 0.6)))
    yield "garbage", PLAIN, mix(0.6 * sweep(70, 150, 0.22, SQUARE, 2), rubble(4, 0.16))
    yield "danger", SOFT, run(chip, "A5 Eb5 A5 Eb5", 0.09)

    yield "pick_up", SOFT, sweep(330, 620, 0.07, TRIANGLE)
    yield "put_down", SOFT, knock(280, 0.09)
    yield "snap", SOFT, mix(0.6 * knock(900, 0.03), (0.035, knock(440, 0.09)))
    yield "flip", SOFT, mix(whoosh(700, 3500, 0.1), (0.07, 0.4 * knock(660)))
    yield "remove", SOFT, mix(sweep(760, 170, 0.11), 0.3 * hiss(1500, 6000, 0.08))
    yield "raise", SOFT, run(marimba, "D5 A5", 0.05)
    yield "lower", SOFT, run(marimba, "A4 D4", 0.05)
    yield "highlight", SOFT, run(bell, "D6", 0.01)
    yield "add", SOFT, sweep(240, 820, 0.08, decay=2)
