"""Icons for menus, read-outs and upgrades, and the window's own."""

from assets.painting import palette as p
from assets.painting import shapes
from assets.painting.canvas import ArtCanvas, Pictures, stills
from assets.painting.shapes import box, circle, cross, line, oval, polygon, spots, union

HEART = spots((-19, -14, 23), (19, -14, 23)) | polygon((-36, 2), (0, -12), (36, 2), (0, 39))
STAR = shapes.star(5, 42, 20).grown(3).moved(0, 4)


def icon(c: ArtCanvas) -> None:
    """Five minos, one for each mode that Siege is made from."""
    c.part(box(0, 0, 96, 96, 21), "#252a45", 0, 3)
    minos = ((0, -1, p.CYAN), (1, -1, p.GOLD), (-1, 0, p.VIOLET), (0, 0, p.RED), (0, 1, p.GREEN))
    for column, row, color in minos:
        c.part(box(column * 26, row * 26, 23.5, 23.5, 4), color, 1.5, 3.5)


def star(c: ArtCanvas) -> None:
    c.part(STAR, p.GOLD, 3.5, 8)


def star_empty(c: ArtCanvas) -> None:
    c.flat(STAR, p.INK, 0.5)
    c.flat(STAR.rim(4), p.SLATE)


def heart(c: ArtCanvas) -> None:
    c.part(HEART, p.RED, 3.5, 8)
    c.flat(oval(-21, -20, 8, 6), p.WHITE, 0.7)


def skull(c: ArtCanvas) -> None:
    c.part(oval(0, -8, 38, 34) | box(0, 26, 44, 32, 7), p.BONE, 3.5, 7)
    teeth = box(-8, 35, 3, 14) | box(8, 35, 3, 14)
    c.flat(spots((-16, -3, 11), (16, -3, 11)) | polygon((0, 9), (6, 20), (-6, 20)) | teeth, p.INK)


def lock(c: ArtCanvas) -> None:
    c.part(box(0, -12, 40, 54, 20).rim(10), p.SILVER, 3.5)
    c.part(box(0, 17, 70, 52, 9), p.GOLD, 3.5, 7)
    c.flat(circle(0, 12, 7) | box(0, 23, 6, 16, 2), p.INK)


def crosshair(c: ArtCanvas) -> None:
    c.flat(
        circle(0, 0, 29).rim(6) | line(7, (20, 0), (42, 0)).around(4) | circle(0, 0, 4), p.WHITE, outline=3
    )


def arrow(c: ArtCanvas) -> None:
    c.part(polygon((42, 0), (-32, 36), (-14, 0), (-32, -36)), p.WHITE, 4, 6)


def damage(c: ArtCanvas) -> None:
    c.part(shapes.star(9, 45, 26), p.RED, 3, 6)
    c.part(shapes.star(9, 26, 14), p.GOLD, 0)


def fire_rate(c: ArtCanvas) -> None:
    for x, y in ((-8, -27), (8, 0), (-8, 27)):
        c.flat(line(4, (x - 36, y), (x - 24, y)), p.CREAM)
        c.part(oval(x + 12, y, 22, 9), p.ORANGE)
        c.part(box(x, y, 32, 19, 2), p.GOLD)


def speed(c: ArtCanvas) -> None:
    c.flat(union(line(5, (-44, y), (-26, y)) for y in (-18, -2, 14)), p.CYAN)
    c.part(box(-2, -6, 32, 60, 5) | box(13, 16, 62, 28, 13), p.BLUE, 3, 7)
    c.part(box(13, 31, 64, 10, 4), p.WHITE, 3)


def health(c: ArtCanvas) -> None:
    c.part(HEART, p.RED, 3.5, 8)
    c.flat(cross(34, 11).moved(0, -2), p.WHITE, outline=2)


def regeneration(c: ArtCanvas) -> None:
    for x, y, span in ((-12, 11, 58), (27, -25, 30)):
        c.part(cross(span, span * 0.36, 3).moved(x, y), p.GREEN, 3, 5)


def armor(c: ArtCanvas) -> None:
    shield = polygon((0, -40), (33, -29), (30, 13), (0, 41), (-30, 13), (-33, -29)).grown(3)
    c.part(shield, p.SILVER, 3, 6)
    c.part(shield.grown(-10), p.BLUE, 2, 6)


def pierce(c: ArtCanvas) -> None:
    c.part(oval(-14, 0, 8, 36) | oval(10, 0, 8, 36), p.ROT, 3)
    c.part(line(8, (-41, 0), (28, 0)) | polygon((23, -15), (46, 0), (23, 15)), p.CYAN, 3, 3)


def multishot(c: ArtCanvas) -> None:
    shot = line(8, (14, 0), (58, 0)) | polygon((55, -11), (76, 0), (55, 11))
    c.part(union(shot.turned(degrees) for degrees in (-29, 0, 29)).moved(-34, 0), p.ORANGE, 3, 3)


def dash(c: ArtCanvas) -> None:
    for x, color in ((-26, p.SLATE), (-1, p.BLUE), (24, p.CYAN)):
        c.part(line(13, (x - 9, -29), (x + 13, 0), (x - 9, 29)), color, 3)


def bounce(c: ArtCanvas) -> None:
    c.part(box(0, 36, 84, 11, 3), p.STEEL, 3)
    c.part(line(8, (-36, -26), (-5, 24), (17, -10)), p.VIOLET, 3, 3)
    c.part(circle(26, -25, 15), p.PINK, 3, 5)


def blast(c: ArtCanvas) -> None:
    c.part(line(5, (10, -14), (22, -30), (31, -30)), p.BONE)
    c.part(circle(-7, 11, 32) | line(18, (0, 0), (12, -16)), p.SLATE, 3, 8)
    c.part(shapes.star(6, 15, 7).moved(31, -31), p.GOLD, 2, 2)
    c.flat(oval(-19, 0, 6, 8), p.WHITE, 0.5)


def magnet(c: ArtCanvas) -> None:
    horseshoe = box(0, -20, 54, 104, 27).rim(21) & box(0, 12, 100, 100)
    c.part(horseshoe, p.RED, 3, 6)
    c.part(horseshoe & box(0, -30, 100, 20), p.SILVER, 2)


def pictures() -> Pictures:
    yield from stills(256, icon)
    yield from stills(96, star, star_empty)
    yield from stills(64, heart, skull, lock, crosshair, arrow)
    upgrades = (damage, fire_rate, speed, health, regeneration, armor, pierce, multishot, dash, bounce, blast)
    yield from stills(112, *upgrades, magnet, prefix="upgrade_")
