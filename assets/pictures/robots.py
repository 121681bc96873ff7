"""Robots, in greys that take an army's colour. Each faces right."""

from assets.painting.canvas import ArtCanvas, Pictures, stills
from assets.painting.palette import INK, WHITE
from assets.painting.shapes import box, circle, cross, line, oval, polygon, union

SHELL, TRIM, DARK = "#f2f2f2", "#bdbdbd", "#747474"


def robot(c: ArtCanvas) -> None:
    claw = circle(31, 31, 13) - box(41, 31, 22, 9)
    c.part((line(11, (-8, 31), (22, 31)) | claw).paired(), TRIM, 3)
    c.part(box(-12, 30, 30, 26, 8).paired() | box(-30, 0, 22, 34, 4), TRIM, 3)
    c.part(box(-3, 0, 52, 52, 13), SHELL, 3.5, 7)
    c.flat(box(9, 0, 16, 38, 7), INK)
    c.flat(circle(9, 9, 4.8).paired(), WHITE)


def scout(c: ArtCanvas) -> None:
    c.part(box(-27, 13, 22, 12, 3).paired(), DARK, 3)
    c.part(polygon((43, 0), (-36, 36), (-20, 0), (-36, -36)).grown(2), SHELL, 3.5, 7)
    c.flat(oval(5, 0, 15, 9), INK)
    c.flat(circle(9, 0, 4.8), WHITE)


def tank(c: ArtCanvas) -> None:
    c.part(box(-3, 33, 84, 23, 7).paired(), DARK, 3)
    c.flat(union(box(x, 34, 3, 20) for x in range(-33, 35, 12)).paired(), INK, 0.7)
    c.part(box(-4, 0, 74, 58, 8), SHELL, 3.5, 7)
    c.part(box(22, 0, 44, 13) | box(41, 0, 10, 19, 2), TRIM, 3)
    c.part(circle(-8, 0, 21), SHELL, 3, 6)
    c.flat(circle(-8, 0, 7), INK)


def archer(c: ArtCanvas) -> None:
    c.flat(line(3, (9, -42), (-22, 0), (9, 42)), TRIM, outline=1.5)
    c.part((circle(-14, 0, 49) - circle(-28, 0, 51)) & box(30, 0, 48, 90), SHELL, 3)
    c.part(circle(-19, 0, 25), SHELL, 3.5, 7)
    c.part(line(6, (-4, 0), (34, 0)) | polygon((32, -9), (47, 0), (32, 9)), TRIM, 2.5, 2)
    c.flat(circle(-17, 0, 10), INK)
    c.flat(circle(-15, 0, 4.5), WHITE)


def medic(c: ArtCanvas) -> None:
    c.part(circle(28, 28, 14).around(4), TRIM, 3)
    c.part(circle(0, 0, 37), SHELL, 3.5, 7)
    c.flat(cross(50, 20, 3), INK)
    c.flat(cross(39, 9), WHITE)


def bomber(c: ArtCanvas) -> None:
    """A mortar on three splayed legs."""
    leg = line(12, (0, 0), (-33, 0)) | box(-38, 0, 13, 26, 4)
    c.part(leg.around(3), TRIM, 3)
    c.part(circle(-3, 0, 27), SHELL, 3.5, 7)
    c.part(polygon((-8, -11), (24, -19), (24, 19), (-8, 11)).grown(2), TRIM, 3, 5)
    c.part(oval(28, 0, 15, 22), SHELL, 3)
    c.flat(oval(29, 0, 8.5, 15), INK)


def pictures() -> Pictures:
    yield from stills(64, robot, scout, tank, archer, medic, bomber)
