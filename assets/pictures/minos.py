"""Minos in greys that take any colour, and the marks that tell colours apart by shape."""

from assets.painting.canvas import ArtCanvas, Pictures, ramp, stills
from assets.painting.palette import INK, WHITE
from assets.painting.shapes import box, circle, cross, line, polygon, regular, star


def mino(c: ArtCanvas) -> None:
    block, face = box(0, 0, 97, 97, 9), box(0, 0, 72, 72, 5)
    c.flat(block, "#909090")
    bevel = polygon((0, 0), (-60, -60), (60, -60))
    for degrees, grey in ((0, "#ffffff"), (-90, "#f0f0f0"), (90, "#b4b4b4")):
        c.flat(bevel.turned(degrees) & block, grey)
    c.flat(face, "#e9e9e9")
    c.wash(ramp(face.distance(c.x, c.y), 0.5, -0.5) * ramp(c.y + c.x * 0.4, -40, 60), "#cdcdcd")


def mino_ghost(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 88, 88, 7), WHITE, 0.16)
    c.flat(box(0, 0, 88, 88, 7).rim(7), WHITE, 0.9)


def mino_flat(c: ArtCanvas) -> None:
    c.flat(box(0, 0, 97, 97, 9), WHITE)


MARKS = {
    "dot": circle(0, 0, 20),
    "plus": cross(68, 19),
    "triangle": regular(3, 38).moved(0, 7),
    "bars": box(0, 16, 64, 16, 2).paired(),
    "ring": circle(0, 0, 27).rim(13),
    "cross": cross(76, 17).turned(45),
    "diamond": polygon((0, -41), (35, 0), (0, 41), (-35, 0)),
    "square": box(0, 0, 50, 50, 1).rim(12),
    "star": star(5, 39, 17).moved(0, 3),
    "chevron": line(17, (-27, -13), (0, 16), (27, -13)),
    "dots": circle(19, 19, 11).around(4),
    "moon": circle(3, 0, 33) - circle(20, -8, 27),
}


def pictures() -> Pictures:
    yield from stills(64, mino, mino_ghost, mino_flat, clear="#909090")
    for name, figure in MARKS.items():
        canvas = ArtCanvas(48)
        # White inside a dark edge shows on any colour.
        canvas.flat(figure, WHITE, outline=5)
        yield f"mark_{name}", canvas.image(INK)
