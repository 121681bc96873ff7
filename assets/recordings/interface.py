"""Sounds of the menus, and those that every mode shares."""

from assets.synthesis.effect_parts import FAINT, LOUD, PLAIN, SOFT, Sounds, chord, knock, run
from assets.synthesis.instruments import bell, brass, chip, crash, flute, keys, marimba
from assets.synthesis.waves import TRIANGLE, mix, sweep


def sounds() -> Sounds:
    yield "menu_move", FAINT, knock(880, 0.05)
    yield "menu_select", SOFT, run(marimba, "E5 B5", 0.06)
    yield "menu_back", SOFT, run(marimba, "B4 E4", 0.06)
    yield "pause", SOFT, run(keys, "G5 D5 G4", 0.06)
    yield "toast", SOFT, run(bell, "A5 D6", 0.08)
    yield "error", SOFT, mix(run(chip, "Eb3", 0.07), (0.1, run(chip, "C3", 0.12)))
    yield "undo", SOFT, sweep(700, 380, 0.11, TRIANGLE, 2)
    yield "redo", SOFT, sweep(380, 700, 0.11, TRIANGLE, 2)
    yield "hint", SOFT, run(bell, "E5 A5 C#6 E6", 0.06)
    yield "star", PLAIN, run(bell, "G5 D6 G6", 0.045, 0.25)
    yield "countdown", PLAIN, run(flute, "A4", 0.16)
    yield "go", PLAIN, chord(chip, "A5 E5", 0.35)
    yield "level_up", PLAIN, mix(run(chip, "C5 E5 G5 C6 G5 C6", 0.07, 0.25), (0.35, run(bell, "E6", 0.2)))
    fanfare = run(brass, "G4 C5 E5 G5 E5 G5", 0.11)
    ending = mix(chord(brass, "C4 G4 E5 C6", 0.8), 0.6 * run(bell, "C6 E6 G6 C7", 0.08, 0.5), 0.5 * crash())
    yield "win", LOUD, mix(fanfare, (0.66, ending))
    yield "lose", PLAIN, mix(run(keys, "G4 F4 Eb4 D4", 0.2), (0.8, chord(keys, "C3 G3 C4 Eb4", 1.0)))
