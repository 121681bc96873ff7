"""Keys, doors and the other parts of a place. Keys, teleporters and locked doors are pale, to take a tint."""

from assets.painting import palette as p
from assets.painting.canvas import ArtCanvas, Pictures, stills
from assets.painting.shapes import box, circle, line, polar, polygon, union

PALE, GREY, DARK = "#f0f0f0", "#a8a8a8", "#4a4a4a"


def key(c: ArtCanvas) -> None:
    bow = circle(-24, 0, 20) - circle(-24, 0, 8)
    figure = (bow | box(18, 0, 54, 11, 3) | box(38, 10, 10, 20, 2) | box(22, 8, 9, 16, 2)).turned(-35)
    c.glow(circle(0, 0, 14), p.WHITE, 36, 0.5)
    c.part(figure, PALE, 3.2)


def door(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 104, 104), p.INK)
    c.part(union(box(x, 0, 21, 94, 2) for x in (-36, -12, 12, 36)), "#a8693a", 0)
    c.part(box(0, 29, 96, 12, 2).paired(), p.SLATE, 1.5, 3)
    c.flat(union(circle(x, 29, 2.6) for x in (-36, -12, 12, 36)).paired(), p.SILVER)
    c.part(circle(0, 0, 11).rim(5), p.GOLD, 2, 2)


def door_locked(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 104, 104), p.INK)
    c.part(box(0, 0, 95, 95, 5), GREY, 0, 5)
    c.part(box(0, 0, 70, 70, 5), PALE, 1.5, 5)
    c.flat(circle(41, 41, 3).around(4), DARK)
    c.flat(circle(0, -9, 12) | polygon((0, -12), (11, 24), (-11, 24)), p.INK)


def door_barred(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 104, 104), p.INK, 0.7)
    c.part(box(0, 22, 100, 9).paired(), GREY, 2, 3)
    c.part(union(box(x, 0, 10, 96, 4) for x in (-37.5, -12.5, 12.5, 37.5)), PALE, 2, 3)


def doorway(c: ArtCanvas) -> None:
    """What is left on the floor while a door is open."""
    c.flat(box(0, 0, 96, 96, 4), p.INK, 0.3)
    c.flat(line(6, (26, 44), (44, 44), (44, 26)).around(4), PALE, 0.8)


def _lever(c: ArtCanvas, x: float, color: str) -> None:
    c.part(box(0, 22, 78, 38, 9), p.SLATE, 3.2, 5)
    c.flat(box(0, 20, 54, 9, 4), p.INK)
    c.part(line(9, (x / 3, 20), (x, -22)), p.SILVER, 2.6, 3)
    c.part(circle(x, -26, 15), color, 3, 5)


def switch(c: ArtCanvas) -> None:
    _lever(c, -26, p.ORANGE)


def switch_on(c: ArtCanvas) -> None:
    _lever(c, 26, p.GREEN)


def plate(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 94, 94, 9), p.IRON, outline=2.5)
    c.part(box(0, -2, 76, 76, 7), p.STEEL, 2, 8)
    c.flat(circle(0, -2, 19).rim(6), "#3f9aa8")


def plate_on(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 94, 94, 9), p.IRON, outline=2.5)
    c.flat(box(0, 0, 72, 72, 7), p.SLATE, outline=2)
    c.glow(circle(0, 0, 19).rim(6), p.CYAN, 16)
    c.flat(circle(0, 0, 19).rim(6), p.CYAN)


def sign(c: ArtCanvas) -> None:
    c.part(box(0, 22, 13, 48, 3), p.BARK, 3)
    c.part(box(0, -12, 82, 54, 6), "#d9a05e", 3.2, 5)
    c.flat(union(line(5, (-27, y), (end, y)) for y, end in ((-25, 27), (-12, 20), (1, 6))), p.BARK)


def _beacon(c: ArtCanvas, color: str) -> None:
    c.flat(circle(0, 0, 40), p.INK, 0.45)
    c.flat(circle(0, 0, 39).rim(5), color, outline=1.5)
    c.part(polygon((-10, -28), (26, -14), (-10, 1)), color, 2.4, 3)
    c.part(line(6, (-12, -27), (-12, 26)), p.SILVER, 2.4, 2)


def respawn_point(c: ArtCanvas) -> None:
    _beacon(c, p.STEEL)


def respawn_point_on(c: ArtCanvas) -> None:
    c.glow(circle(0, 0, 34), p.GREEN, 16, 0.8)
    _beacon(c, p.GREEN)


def _teleporter(c: ArtCanvas, turn: float) -> None:
    c.part(circle(0, 0, 45), GREY, 3, 5)
    c.flat(circle(0, 0, 35), "#2a2a2a", outline=2)
    c.flat(union(circle(*polar(40, 45 + 90 * i), 3) for i in range(4)), p.WHITE)
    c.glow(circle(0, 0, 4), p.WHITE, 34)
    c.flat((circle(14, 0, 18) - circle(14, 6, 17)).around(3).turned(turn), p.WHITE)


def pictures() -> Pictures:
    yield from stills(64, key, door, door_locked, door_barred, doorway, switch, switch_on, plate, plate_on)
    yield from stills(64, sign, respawn_point, respawn_point_on)
    for frame in range(4):
        canvas = ArtCanvas(64)
        _teleporter(canvas, frame * 30)
        yield f"teleporter_{frame}" if frame else "teleporter", canvas.image()
