"""Sounds of a shop, and of what its items do."""

from assets.synthesis.effect_parts import FAINT, PLAIN, SOFT, Sounds, clang, knock, run, whoosh
from assets.synthesis.instruments import bell, marimba
from assets.synthesis.waves import SAW, TRIANGLE, hiss, mix, sweep


def sounds() -> Sounds:
    yield "buy", PLAIN, mix(0.6 * clang(1500, 0.06), (0.06, run(bell, "E6 A6", 0.07, 0.3)))
    yield "reroll", SOFT, mix(0.5 * whoosh(600, 4000, 0.2), run(marimba, "C5 E5 D5 G5", 0.045))
    yield "small_coin", FAINT, run(bell, "B6", 0.05)
    yield "zap", FAINT, mix(0.6 * sweep(1900, 300, 0.09, SAW, 2), hiss(3000, 9000, 0.08, 3))
    yield "pulse", SOFT, mix(sweep(220, 60, 0.18, TRIANGLE, 2), 0.5 * knock(140, 0.08))
