"""Things to pick up: supplies, guns and salvage."""

from assets.painting import palette as p
from assets.painting.canvas import ArtCanvas, Pictures, stills
from assets.painting.shapes import (
    SdfShape,
    box,
    circle,
    cross,
    line,
    oval,
    polygon,
    regular,
    spots,
    star,
    union,
)


def _halo(c: ArtCanvas, color: str) -> None:
    c.glow(circle(0, 0, 38), color, 12, 0.6)
    c.flat(circle(0, 0, 41), p.INK, 0.8)
    c.flat(circle(0, 0, 41).rim(4), color)


def _grip(x: float) -> SdfShape:
    return polygon((x, 0), (x + 13, 0), (x + 9, 22), (x - 5, 22)).grown(1)


def health(c: ArtCanvas) -> None:
    c.part(box(0, -28, 30, 18, 6).rim(6), p.STEEL)
    c.part(box(0, 5, 82, 64, 12), p.WHITE, 3.5, 7)
    c.part(cross(44, 16, 2).moved(0, 4), p.GREEN, 2, 3)


def ammo(c: ArtCanvas) -> None:
    for x in (-24, 0, 24):
        c.part(oval(x, -16, 8, 23), p.ORANGE, 3)
        c.part(box(x, 4, 18, 38, 2), p.GOLD, 3)
    c.part(box(0, 26, 82, 26, 5), "#74914a", 3.5)
    c.flat(box(0, 26, 40, 6, 2), p.CREAM)


def weapon(c: ArtCanvas) -> None:
    _halo(c, p.GOLD)
    c.part(_grip(-14) | polygon((-42, -8), (-20, -10), (-20, 4), (-42, 12)), p.WOOD)
    c.part(polygon((5, 0), (16, 0), (22, 22), (11, 25)), p.STEEL)
    c.part(box(0, -5, 48, 16, 3) | box(30, -7, 30, 7, 1) | box(36, -13, 4, 9), p.SILVER)


def mcon(c: ArtCanvas) -> None:
    """A mysterious construction: an obelisk that looks back."""
    c.glow(circle(0, 0, 26), p.VIOLET, 24)
    c.part(circle(0, 4, 35).rim(5), p.STEEL, depth=2)
    c.part(circle(0, 37, 7).around(3).moved(0, 2), p.CYAN)
    c.part(regular(3, 43).moved(0, 4).grown(2), "#8c55e0", 3, 7)
    c.flat(circle(0, 16, 20) & circle(0, -4, 20), p.CREAM, outline=2.5)
    c.flat(circle(0, 6, 8), p.CYAN, outline=1)
    c.flat(oval(0, 6, 2.6, 7), p.INK)


def pistol(c: ArtCanvas) -> None:
    _halo(c, p.SILVER)
    c.flat(circle(0, 3, 8).rim(3), p.STEEL)
    c.part(_grip(-19).moved(0, 2), p.WOOD)
    c.part(box(2, -9, 54, 17, 3) | box(24, -18, 4, 6), p.SILVER)


def shotgun(c: ArtCanvas) -> None:
    _halo(c, p.ORANGE)
    c.part(polygon((-45, 0), (-14, -10), (-10, 4), (-42, 19)), p.WOOD)
    c.part(box(15, -11, 60, 7, 1) | box(-9, -5, 18, 17, 3), p.SILVER, depth=2)
    c.part(box(22, -2, 46, 6, 1), p.STEEL, depth=2)
    c.part(box(16, 6, 28, 10, 4), p.ORANGE)


def rail(c: ArtCanvas) -> None:
    _halo(c, p.CYAN)
    c.part(_grip(-26), p.SLATE)
    c.glow(line(4, (0, -4), (42, -4)), p.CYAN, 8)
    c.part((box(16, 9, 58, 6, 2).paired() | box(-22, 0, 36, 24, 7)).moved(0, -4), p.SILVER)
    c.part(union(box(x, -4, 5, 32, 2) for x in (2, 14, 26)), p.CYAN, 1.6, 2)


def rapid(c: ArtCanvas) -> None:
    _halo(c, p.GOLD)
    c.part(_grip(-28), p.SLATE)
    for y in (-15, -6, 3):
        c.part(box(18, y, 50, 6, 2), p.SILVER, depth=2)
    c.part(box(-16, -6, 36, 28, 6) | box(30, -6, 6, 30, 2), p.STEEL)
    c.part(circle(-2, 16, 13), p.GOLD)


def rocket(c: ArtCanvas) -> None:
    _halo(c, p.RED)
    c.part(_grip(-10), p.SLATE)
    c.part(box(-8, -5, 60, 18, 2) | box(-38, -5, 9, 26, 2), "#86a854")
    c.part(polygon((17, -12), (26, -19), (46, -5), (26, 9), (17, 2)), p.RED)


def bouncer(c: ArtCanvas) -> None:
    _halo(c, p.VIOLET)
    c.part(_grip(-24).moved(0, 3), p.SLATE)
    c.part(polygon((0, -9), (24, -22), (24, 12), (0, -1)), p.SILVER)
    c.part(oval(-12, -5, 23, 17), p.VIOLET, depth=6)
    c.part(circle(34, -5, 9), p.PINK)


def flamer(c: ArtCanvas) -> None:
    _halo(c, p.ORANGE)
    c.part(_grip(-34) | box(-12, -6, 56, 13, 3) | box(14, -6, 9, 20, 2), p.STEEL)
    c.part(box(-2, 14, 30, 19, 9), p.RED)
    c.part(circle(31, -7, 10) | polygon((23, -13), (30, -22), (32, -16), (43, -30), (41, -6)), p.ORANGE)
    c.flat(circle(30, -6, 5), p.CREAM)


def scrap(c: ArtCanvas) -> None:
    c.part((circle(0, 0, 32) | box(0, 0, 86, 17, 3).around(8)) - circle(0, 0, 13), p.STEEL, 3.5, 6)


def stone(c: ArtCanvas) -> None:
    for x, y in ((-22, 17), (22, 17), (0, -16)):
        c.part(box(x, y, 42, 30, 5), "#d99a78", 3.5, 6)


def gold(c: ArtCanvas) -> None:
    c.part(circle(0, 0, 41), p.GOLD, 3.5, 7)
    c.flat(circle(0, 0, 30).rim(3) | star(5, 21, 10), "#c98a1c")


def battery(c: ArtCanvas) -> None:
    c.part(box(0, -37, 22, 14, 3), p.SILVER, 3.5)
    c.part(box(0, 5, 54, 76, 9), p.BLUE, 3.5, 7)
    c.flat(polygon((7, -23), (-15, 9), (-2, 9), (-7, 33), (15, -1), (2, -1)), p.CREAM, outline=2)


def gem(c: ArtCanvas) -> None:
    c.part(polygon((-24, -32), (24, -32), (43, -9), (0, 41), (-43, -9)), p.VIOLET, 3.5, 6)
    c.flat(polygon((0, -31), (18, -9), (0, 38), (-18, -9)), p.WHITE, 0.35)
    c.flat(line(2, (-41, -9), (41, -9)) | spots((-21, -20, 3.5)), p.WHITE, 0.7)


def pictures() -> Pictures:
    yield from stills(72, weapon, mcon)
    guns = (pistol, shotgun, rail, rapid, rocket, bouncer, flamer)
    yield from stills(72, health, ammo, *guns, prefix="pickup_")
    yield from stills(64, scrap, stone, gold, battery, gem, prefix="salvage_")
