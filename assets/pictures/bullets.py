"""What guns and zombies fire. Each flies to the right."""

from assets.painting import palette as p
from assets.painting.canvas import ArtCanvas, Pictures, stills
from assets.painting.shapes import SdfShape, box, circle, line, oval, polygon, spots


def _comet(radius: float) -> SdfShape:
    return circle(12, 0, radius) | polygon((8, -radius), (-42, 0), (8, radius))


def _hot(c: ArtCanvas, figure: SdfShape, color: str, heart: str = p.WHITE) -> None:
    c.glow(figure, color, 14, 0.7)
    c.flat(figure, color)
    c.flat(figure.scaled(0.62).moved(4, 0), heart)


def pistol(c: ArtCanvas) -> None:
    _hot(c, _comet(22), p.GOLD)


def shotgun(c: ArtCanvas) -> None:
    _hot(c, circle(0, 0, 28), p.ORANGE, p.CREAM)


def rail(c: ArtCanvas) -> None:
    _hot(c, polygon((-46, 0), (18, -13), (46, 0), (18, 13)), p.CYAN)


def rapid(c: ArtCanvas) -> None:
    _hot(c, line(24, (-24, 0), (24, 0)), "#ffe97a")


def rocket(c: ArtCanvas) -> None:
    _hot(c, oval(0, 0, 18, 10).moved(-24, 0), p.ORANGE, p.CREAM)
    c.part(polygon((-26, 24), (-20, 0), (4, 8)).paired(), p.RED, 4)
    c.part(oval(20, 0, 25, 13), p.RED, 4)
    c.part(box(2, 0, 44, 26, 4), p.SILVER, 4, 6)


def bouncer(c: ArtCanvas) -> None:
    c.glow(circle(0, 0, 30), p.VIOLET, 20)
    c.flat(circle(0, 0, 32), p.VIOLET)
    c.flat(circle(0, 0, 21).rim(8), p.WHITE)


def flamer(c: ArtCanvas) -> None:
    tongues = polygon((4, -27), (-32, -24), (-17, -11), (-44, 1), (-17, 10), (-30, 25), (4, 27))
    flame = circle(9, 0, 28) | tongues
    _hot(c, flame, "#ff6a2b", p.GOLD)
    c.glow(circle(12, 0, 5), p.WHITE, 14)


def spit(c: ArtCanvas) -> None:
    c.glow(circle(8, 0, 24), p.ACID, 18, 0.6)
    c.part(_comet(25) | spots((-30, -18, 6), (-24, 22, 5)), p.ACID, 5, 9)
    c.flat(circle(8, -9, 7), p.WHITE, 0.85)


def pictures() -> Pictures:
    yield from stills(32, pistol, shotgun, rail, rapid, bouncer, prefix="bullet_", clear=p.WHITE)
    yield from stills(48, rocket, flamer, prefix="bullet_", clear=p.ORANGE)
    yield from stills(40, spit)
