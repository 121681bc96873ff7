"""The furniture of streets, shops, farms and works. Grey ones take a sprite's `color`."""

from assets.painting import palette as p
from assets.painting.canvas import ArtCanvas, Pictures, stills
from assets.painting.shapes import box, circle, cross, line, oval, polygon, spots, star, union
from assets.pictures.scenery import CRACK, WHOLE, wall

GREY = "#dadada"
GLASS = "#27364d"


def car(c: ArtCanvas) -> None:
    c.flat(box(-27, 22, 18, 8, 3).paired() | box(27, 22, 18, 8, 3).paired(), p.INK)
    c.part(box(0, 0, 94, 44, 13), GREY, 2, 5)
    c.flat(box(-4, 0, 56, 35, 9), GLASS)
    c.part(box(-7, 0, 32, 31, 5), GREY, 1, 3)
    c.flat(box(43, 13, 4, 8, 2).paired(), p.CREAM)
    c.flat(box(-45, 13, 3, 8, 1).paired(), p.RED)


def ambulance(c: ArtCanvas) -> None:
    c.flat(box(-27, 22, 18, 8, 3).paired() | box(29, 22, 18, 8, 3).paired(), p.INK)
    c.part(box(0, 0, 94, 42, 9), p.SILVER, 2, 4)
    c.flat(box(29, 0, 12, 34, 4), GLASS)
    c.part(box(-13, 0, 68, 45, 4), p.WHITE, 1.5, 3)
    c.flat(cross(26, 9).moved(-16, 0), p.GREEN)
    c.flat(box(14, 10, 6, 14, 2).paired(), p.BLUE, outline=1)


def boat(c: ArtCanvas) -> None:
    hull = (circle(-6, 38, 62) & circle(-6, -38, 62)) & box(6, 0, 100, 60, 4)
    c.part(hull, p.SILVER, 1.5, 3)
    c.flat(hull.grown(-3.5), p.WOOD, outline=0.6)
    c.part(box(-12, 0, 36, 24, 4), p.WHITE, 1, 2)
    c.flat(box(2, 0, 4, 19, 1), GLASS)
    c.part(circle(-17, 0, 6), p.RED, 1, 2)
    c.flat(circle(-17, 0, 3) | circle(26, 0, 2), p.INK)


def engine(c: ArtCanvas) -> None:
    c.part(box(0, 0, 96, 40, 3), p.IRON, 1.5, 2)
    c.part(box(10, 0, 68, 28, 8), p.GOLD, 1.5, 4)
    c.part(box(-32, 0, 26, 38, 3), p.RED, 1.5, 3)
    c.flat(spots((-4, 0, 7), (13, 0, 7), (33, 0, 4)), p.IRON, outline=1)
    c.flat(cross(11, 1.5).moved(-4, 0) | cross(11, 1.5).moved(13, 0), p.STEEL)


def container(c: ArtCanvas) -> None:
    """Ribbed steel that joins up with its neighbours."""
    c.flat(WHOLE, "#8a8a8a")
    c.part(union(box(x, 0, 15, 120) for x in (-37.5, -12.5, 12.5, 37.5)), "#c4c4c4", 0, 5)


def shelf(c: ArtCanvas) -> None:
    c.part(box(0, 0, 120, 88), p.SLATE, 3)
    colors = (p.RED, p.GOLD, p.SILVER, p.BLUE, p.GREEN, p.ORANGE, p.PINK, p.BONE)
    for place, color in enumerate(colors):
        c.part(box(place % 4 * 25 - 37.5, place // 4 * 44 - 22, 17, 26, 2 + place % 3 * 3), color, 1.5, 3)
    c.flat(WHOLE & box(0, 0, 120, 88), p.IRON, 0.3)
    c.flat(box(0, 0, 120, 7), p.STEEL, outline=1.5)


def bed(c: ArtCanvas) -> None:
    c.part(box(0, 0, 64, 92, 6), p.STEEL, 3)
    c.part(box(0, 0, 54, 82, 5), p.SILVER, 0)
    c.part(box(0, -28, 38, 18, 7), p.WHITE, 1.5)
    c.part(box(0, 15, 56, 54, 4), "#5aa9b8", 1.5)


def desk(c: ArtCanvas) -> None:
    c.part(box(0, 0, 94, 78, 5), "#8f6a48", 3)
    c.part(box(-12, -12, 44, 28, 3), p.IRON, 2)
    c.flat(box(-12, -12, 34, 18, 1), "#4fb0b8")
    c.flat(box(-12, 20, 42, 13, 2) | box(28, 8, 18, 26).turned(8), p.SILVER, outline=1.2)


def hedge(c: ArtCanvas) -> None:
    c.part(box(0, 0, 96, 96, 16), "#24603f", 3, 6)
    c.part(spots((-22, -22, 19), (20, -24, 17), (0, 2, 17), (-24, 23, 16), (23, 20, 19)), "#2f7d54", 0, 6)


def corn(c: ArtCanvas) -> None:
    leaves = oval(24, 0, 25, 8).around(5)
    c.part(leaves.turned(36), "#6f7a2e", 2, 3)
    c.part(leaves.scaled(0.85), "#a9a544", 2, 3)
    c.part(oval(0, 0, 12, 8), "#e0c25a", 2, 3)


def hay(c: ArtCanvas) -> None:
    c.part(box(0, 0, 90, 78, 12), "#c9a64c", 3, 7)
    c.flat(union(line(2, (-36 + y % 9, y), (34 - y % 7, y)) for y in range(-26, 30, 13)), "#9c7c34")
    c.flat(box(-20, 0, 5, 78) | box(20, 0, 5, 78), p.BARK)


def pine(c: ArtCanvas) -> None:
    c.part(star(9, 46, 33), "#1f5548", 3, 5)
    c.part(star(8, 32, 21).turned(15), "#3d7d6c", 0, 5)
    c.part(star(6, 18, 10), "#dcebf5", 0, 4)


def tent(c: ArtCanvas) -> None:
    c.flat(line(2, (30, 30), (47, 47)).around(4), p.BONE)
    c.part(box(0, 0, 84, 76, 3), "#5d6b3f", 2, 3)
    c.flat(polygon((-42, -38), (42, -38), (26, 0), (-26, 0)), "#7a8a52")
    c.flat((line(1.5, (-42, 38), (-26, 0), (26, 0), (42, 38))).paired(), "#3d472a")


def vat(c: ArtCanvas) -> None:
    c.part(circle(0, 0, 45), p.STEEL, 3, 6)
    c.flat(circle(0, 0, 34), "#2f8f74", outline=2.5)
    c.flat(oval(2, 6, 12, 18) | circle(0, -14, 9), "#175246")
    c.flat(spots((-19, -12, 4), (19, 2, 3), (-14, 17, 2.5)), "#b5f5dc")
    c.flat(circle(0, 40, 2.5).around(8), p.IRON)


def railing(c: ArtCanvas) -> None:
    c.part(box(0, 0, 86, 86, 10), p.GOLD, 3, 5)
    c.flat(union(box(x, 0, 16, 140) for x in (-36, 0, 36)).turned(45) & box(0, 0, 86, 86, 10), p.IRON)


def cracked_wall(c: ArtCanvas) -> None:
    wall(c)
    c.flat(CRACK.around(3).grown(0.8), p.INK)


def drain(c: ArtCanvas) -> None:
    c.part(circle(0, 0, 42), p.SLATE, 2.5)
    c.flat(union(box(x, 0, 8, 80) for x in range(-24, 25, 16)) & circle(0, 0, 32), p.INK)


def rails(c: ArtCanvas) -> None:
    c.part(box(-25, 0, 22, 92, 2) | box(25, 0, 22, 92, 2), "#4d3a2c", 0)
    c.flat(box(0, 27, 120, 6).paired(), "#7d8799", outline=1.5)


def stripe(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 56, 9, 1), GREY, 0.45)


def vial(c: ArtCanvas) -> None:
    c.glow(circle(0, 8, 20), p.CYAN, 26, 0.7)
    c.part(box(0, 4, 30, 72, 14), p.SILVER, 3)
    c.flat(box(0, 14, 20, 42, 9), p.CYAN)
    c.part(box(0, -32, 36, 16, 3), p.RED, 3)


def pictures() -> Pictures:
    yield from stills(64, container, shelf, bed, desk, hedge, corn, hay, railing, cracked_wall)
    yield from stills(64, drain, rails, stripe, vial)
    yield from stills(96, pine, vat)
    yield from stills(160, car, ambulance, tent, engine)
    yield from stills(256, boat)
