"""The kinds of burst, each a few sprays of particles."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

from game.ui.theme import WHITE, Color

FIRE = (255, 105, 25, 255)
EMBER = (255, 220, 130, 255)
SOOT = (95, 90, 100, 170)


@dataclass(frozen=True, slots=True)
class Spray:
    """Lengths are in pixels at a scale of 1, and times in seconds."""

    image: str
    count: int
    life: float
    # At birth, and at the end of its life.
    size: tuple[float, float]
    speed: float = 0
    # The width in degrees of the fan that they fly out in.
    fan: float = 360
    # How fast speed is lost, as a rate a second.
    drag: float = 4
    gravity: float = 0
    spin: float = 0
    # None takes the burst's colour.
    color: Color | None = None
    opacity: float = 1
    # Adds light to what is behind, instead of hiding it.
    light: bool = False
    # A sudden light, which is left out for players who want less motion.
    flash: bool = False


def _flash(life: float, size: float, color: Color | None = None) -> Spray:
    return Spray("glow", 1, life, (size, size * 1.2), color=color, light=True, flash=True)


BURSTS: Mapping[str, tuple[Spray, ...]] = MappingProxyType({
    "sparks": (Spray("spark", 6, 0.25, (18, 6), speed=300, fan=140, light=True),),
    "blood": (Spray("drop", 7, 0.35, (7, 2), speed=330, fan=80, drag=7),),
    "gore": (
        Spray("smoke", 3, 0.4, (22, 44), speed=70, opacity=0.5),
        Spray("drop", 12, 0.5, (9, 2), speed=260, drag=6),
        Spray("shard", 4, 0.6, (11, 6), speed=200, drag=6, spin=600),
    ),
    "muzzle": (
        _flash(0.08, 60, FIRE),
        Spray("muzzle_flash", 1, 0.07, (36, 42), fan=0, color=WHITE, flash=True),
        Spray("spark", 2, 0.14, (12, 5), speed=420, fan=35, color=EMBER, light=True),
    ),
    "explosion": (
        Spray("smoke", 9, 0.9, (36, 80), speed=170, spin=60, color=SOOT),
        Spray("smoke", 9, 0.42, (46, 62), speed=200, spin=90, color=FIRE, opacity=0.55, light=True),
        Spray("ring", 1, 0.35, (50, 170), color=EMBER, light=True, flash=True),
        Spray("spark", 14, 0.5, (24, 7), speed=520, color=EMBER, light=True),
        _flash(0.16, 170, FIRE),
    ),
    "smoke": (Spray("smoke", 3, 0.8, (14, 38), speed=30, gravity=-50, spin=50, opacity=0.45),),
    "dust": (Spray("smoke", 5, 0.4, (10, 26), speed=110, drag=6, opacity=0.35),),
    "trail": (Spray("glow", 1, 0.3, (22, 6), speed=15, opacity=0.7, light=True),),
    "debris": (
        Spray("smoke", 3, 0.5, (20, 42), speed=70, opacity=0.3),
        Spray("shard", 8, 0.6, (12, 5), speed=240, drag=6, spin=500),
    ),
    "shatter": (
        Spray("shard", 5, 0.7, (12, 4), speed=230, drag=1.5, gravity=900, spin=500),
        Spray("sparkle", 1, 0.35, (24, 6), speed=90, color=WHITE, light=True),
    ),
    "sparkle": (Spray("sparkle", 8, 0.6, (22, 4), speed=150, gravity=-60, spin=120, light=True),),
    "ring": (Spray("ring", 1, 0.4, (25, 100), light=True),),
    "flash": (_flash(0.18, 100),),
    "confetti": (Spray("shard", 24, 1.6, (12, 8), speed=620, fan=80, drag=1.8, gravity=620, spin=600),),
})  # fmt: skip
