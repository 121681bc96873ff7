"""Colours and font sizes, from the player's settings and a mode's hue."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType

from PIL import ImageColor

Color = tuple[int, int, int, int]


@lru_cache(maxsize=4096)
def rgba(name: str) -> Color:
    """Exactly the colour that a CSS name or `#rrggbb` gives."""
    red, green, blue, *_ = ImageColor.getrgb(name)
    return red, green, blue, 255


def faded(color: Color, opacity: float) -> Color:
    return color[0], color[1], color[2], round(color[3] * min(1.0, max(0.0, opacity)))


@lru_cache(maxsize=1024)
def mix(start: Color, end: Color, share: float) -> Color:
    """The colour that lies `share` of the way from `start` to `end`."""
    share = min(1.0, max(0.0, share))
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha


WHITE = rgba("white")
BLACK = rgba("black")

# Each hue, then its replacement for colour-blind players: those differ in lightness as well as in hue.
HUES: Mapping[str, tuple[str, str]] = MappingProxyType({
    "red": ("#f4606c", "#d9560b"),
    "orange": ("#ff9152", "#f0a420"),
    "yellow": ("#f7cd54", "#f7ee6a"),
    "green": ("#8fd95f", "#12a583"),
    "cyan": ("#4fd6d2", "#a9e3ff"),
    "blue": ("#5f9bff", "#2f7fe8"),
    "purple": ("#ad8cff", "#a878b8"),
    "pink": ("#f78bbd", "#f7c3dc"),
})  # fmt: skip

# In this order the first few differ most, as armies or players should.
SERIES = ("red", "blue", "yellow", "green", "purple", "cyan", "orange", "pink")
# Icons that tell things apart without colour.
MARKS = ("circle", "triangle", "square", "diamond", "plus", "cross", "ring", "star", "bars", "hexagon")


@dataclass(frozen=True, slots=True)
class Theme:
    """Take every colour and font size from here, so that the settings reach all of them."""

    hue: str = "yellow"
    colorblind: bool = False
    text_scale: float = 1.0

    # From the back to the front: a play field, the screen, a panel, a control on it, their outlines.
    sunken: Color = (13, 13, 24, 255)
    background: Color = (20, 20, 35, 255)
    surface: Color = (31, 31, 51, 255)
    raised: Color = (45, 45, 71, 255)
    line: Color = (62, 62, 94, 255)
    # Text: normal, labels, the least important, and text on the accent colour.
    text: Color = (246, 241, 231, 255)
    muted: Color = (171, 169, 196, 255)
    faint: Color = (136, 135, 166, 255)
    ink: Color = (20, 20, 35, 255)

    def color(self, name: str) -> Color:
        """A level's colour. The eight `HUES` come from the palette; any other is taken as it is."""
        return rgba(HUES[name][self.colorblind] if name in HUES else name)

    def series(self, index: int) -> Color:
        return self.color(SERIES[index % len(SERIES)])

    @staticmethod
    def mark(index: int) -> str:
        return MARKS[index % len(MARKS)]

    @property
    def accent(self) -> Color:
        # Dark text is drawn on the accent, so it stays light in either palette.
        return mix(self.color(self.hue), WHITE, 0.2) if self.colorblind else self.color(self.hue)

    @property
    def good(self) -> Color:
        return self.color("cyan" if self.colorblind else "green")

    @property
    def warning(self) -> Color:
        return self.color("yellow")

    @property
    def danger(self) -> Color:
        return self.color("orange" if self.colorblind else "red")

    @property
    def caption(self) -> float:
        return 12 * self.text_scale

    @property
    def small(self) -> float:
        return 14 * self.text_scale

    @property
    def body(self) -> float:
        return 17 * self.text_scale

    @property
    def heading(self) -> float:
        return 22 * self.text_scale

    # Large text is easy to read already, so it takes a third of the growth.
    @property
    def title(self) -> float:
        return 34 * (2 + self.text_scale) / 3

    @property
    def display(self) -> float:
        return 56 * (2 + self.text_scale) / 3
