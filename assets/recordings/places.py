"""Sounds of keys, doors and the other parts of a place, and of story text."""

from assets.synthesis.effect_parts import FAINT, PLAIN, SOFT, Sounds, clang, knock, rubble, run, whoosh
from assets.synthesis.instruments import bell, flute, kick, marimba
from assets.synthesis.waves import SAW, TRIANGLE, hiss, mix, sweep


def sounds() -> Sounds:
    yield "key", PLAIN, mix(0.5 * clang(1900, 0.1), (0.05, run(bell, "G5 D6 G6", 0.07, 0.3)))
    grinding = mix(0.5 * sweep(70, 110, 0.45, SAW, 1), hiss(150, 900, 0.45, 2, attack=0.05))
    yield "door_open", PLAIN, mix(clang(420, 0.08), (0.05, grinding), (0.1, 0.3 * rubble(5, 0.35)))
    yield "door_shut", PLAIN, mix(whoosh(200, 1200, 0.12), (0.1, kick()), (0.1, 0.7 * clang(170, 0.3)))
    yield "door_locked", SOFT, mix(clang(310, 0.07), (0.09, clang(270, 0.1)))
    yield "switch", SOFT, mix(knock(800, 0.03), (0.07, clang(480, 0.12)), (0.07, knock(220, 0.1)))
    yield "teleport", PLAIN, mix(sweep(200, 1800, 0.3, TRIANGLE, 1), 0.5 * whoosh(2000, 8000, 0.35))
    yield "respawn_point", SOFT, run(flute, "C5 G5 C6", 0.09, 0.3)
    yield "message", FAINT, run(marimba, "G5 C6", 0.06)
