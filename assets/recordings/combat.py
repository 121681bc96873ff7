"""Sounds of ZomZom, Battle and Siege."""

from assets.synthesis.effect_parts import (
    FAINT,
    LOUD,
    PLAIN,
    SOFT,
    Sounds,
    boom,
    chord,
    clang,
    knock,
    rubble,
    run,
    throat,
    whoosh,
)
from assets.synthesis.instruments import bell, brass, chip, flute, ghost, kick, pluck, tom
from assets.synthesis.waves import SAW, SQUARE, TRIANGLE, hiss, mix, sweep


def sounds() -> Sounds:
    yield from _guns()
    yield from _bodies()
    yield from _rewards()
    yield from _armies_and_walls()


def _guns() -> Sounds:
    yield "shoot_pistol", SOFT, mix(hiss(500, 5000, 0.13, 7), 0.7 * sweep(620, 110, 0.09, TRIANGLE))
    yield "shoot_shotgun", PLAIN, mix(boom(0.32), hiss(900, 7000, 0.2), (0.26, 0.25 * knock(700)))
    yield "shoot_rail", PLAIN, mix(sweep(2400, 160, 0.34, SAW), sweep(1700, 1600, 0.4) / 4, kick())
    yield "shoot_rapid", FAINT + 2, mix(hiss(900, 6000, 0.06), 0.6 * sweep(760, 220, 0.05, SQUARE))
    yield (
        "shoot_rocket",
        PLAIN,
        mix(kick(), hiss(250, 2400, 0.5, 3, attack=0.05), sweep(120, 320, 0.4, SAW) / 4),
    )
    yield "shoot_bouncer", SOFT, mix(sweep(220, 880, 0.13, TRIANGLE, 2), 0.5 * knock(300))
    yield "shoot_flamer", FAINT + 2, hiss(150, 1500, 0.24, 2, attack=0.05)
    yield "spit", SOFT, mix(hiss(1200, 4500, 0.11, attack=0.02), (0.02, 0.6 * sweep(260, 740, 0.1)))
    yield "bounce", FAINT, sweep(700, 1300, 0.06, TRIANGLE)
    yield "explosion", LOUD, mix(boom(0.9), (0.2, 0.25 * rubble(7, 0.5)))
    yield "reload", SOFT, mix(clang(900, 0.06), (0.06, whoosh(1500, 5000, 0.08)), (0.15, clang(620, 0.09)))
    yield "empty", FAINT, clang(1300, 0.04)


def _bodies() -> Sounds:
    yield "hit", FAINT + 2, mix(sweep(300, 110, 0.07), 0.7 * hiss(400, 2400, 0.05))
    yield "hurt", PLAIN, mix(kick(), throat(300, 170, 0.2, 900), 0.5 * sweep(500, 140, 0.18, SQUARE))
    yield "zombie_die", SOFT, mix(throat(170, 65, 0.32), 0.7 * hiss(250, 1800, 0.14))
    yield "groan", SOFT, mix(throat(88, 108, 0.5, 450), (0.3, throat(108, 70, 0.7, 550)))
    yield "boss_roar", LOUD, mix(throat(110, 58, 1.3, 500), throat(163, 80, 1.2, 900), 0.3 * boom(1.0))
    yield "telegraph", PLAIN, sweep(900, 180, 0.5, SAW, 2)[::-1]
    yield "dash", SOFT, mix(whoosh(600, 4500, 0.2), 0.12 * sweep(250, 700, 0.16))
    yield "life_lost", LOUD, mix(run(chip, "E5 C5 A4 F4 D4", 0.08, 0.35), 0.6 * boom(0.5))
    yield (
        "wave",
        PLAIN,
        mix(tom(), chord(brass, "D3 A3", 0.28), (0.3, mix(tom(), chord(brass, "A3 D4 F4", 0.7)))),
    )


def _rewards() -> Sounds:
    yield "pickup", PLAIN, run(pluck, "G4 D5 G5", 0.05)
    yield "heal", PLAIN, mix(run(flute, "C5 E5 G5 C6", 0.07, 0.2), (0.21, 0.4 * run(bell, "G6", 0.05)))
    yield "mcon", PLAIN, mix(run(ghost, "C5 F#5 D5 G#5", 0.08, 0.25), 0.4 * clang(410, 0.6))
    yield "upgrade", PLAIN, mix(run(chip, "D4 A4 D5 F#5 A5", 0.055, 0.2), (0.22, chord(bell, "D6 A6", 0.3)))
    yield "coin", SOFT, run(bell, "C#6 G#6", 0.06)


def _armies_and_walls() -> Sounds:
    yield "laser", FAINT + 2, sweep(1700, 380, 0.11, SQUARE)
    yield "clash", FAINT + 2, clang(540, 0.16)
    yield (
        "robot_die",
        SOFT,
        mix(0.6 * boom(0.3), 0.5 * sweep(800, 70, 0.35, SQUARE, 2), 0.5 * clang(330, 0.3)),
    )
    yield "build", PLAIN, mix(knock(150, 0.16), 0.6 * rubble(3, 0.1))
    yield "gnaw", FAINT + 2, rubble(4, 0.13)
    yield "crumble", PLAIN, mix(0.5 * knock(110, 0.2), rubble(10, 0.45))
    yield "enclose", PLAIN, mix(run(brass, "D4 G4 B4 D5", 0.08, 0.35), (0.24, 0.5 * run(bell, "G6", 0.2)))
    yield "core_hit", PLAIN, mix(clang(196, 0.5), 0.4 * run(chip, "Bb5 E5", 0.09))
