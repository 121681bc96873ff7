"""Limbs and faces for characters, who are seen from above and face right."""

from collections.abc import Callable
from dataclasses import dataclass

from assets.painting.canvas import ArtCanvas, Pictures
from assets.painting.palette import BARK, BLOOD, BONE, CREAM, INK, PINK
from assets.painting.shapes import SdfShape, box, circle, line, oval, polar, polygon, spots, union

SIDES = (-1, 1)


@dataclass(frozen=True, slots=True)
class WalkPose:
    """One frame of a walk cycle. Both values run from -1 to 1, a quarter of a cycle apart."""

    stride: float
    sway: float


WALK = (WalkPose(0, 1), WalkPose(1, 0), WalkPose(0, -1), WalkPose(-1, 0))


def walking(name: str, paint: Callable[[ArtCanvas, WalkPose], None], size: int = 80) -> Pictures:
    for frame, pose in enumerate(WALK):
        canvas = ArtCanvas(size, lean=4 * pose.stride)
        paint(canvas, pose)
        yield f"{name}_{frame}" if frame else name, canvas.image()


def feet(c: ArtCanvas, pose: WalkPose, apart: float = 19, color: str = BARK, x: float = -17) -> None:
    c.part(union(oval(x + 15 * pose.stride * side, apart * side, 14, 8) for side in SIDES), color)


def arm(
    c: ArtCanvas, y: float, reach: float, skin: str, width: float = 11, sleeve: str | None = None
) -> None:
    """An arm stretched forward from the shoulder at `y`, with grasping fingers."""
    wrist = (reach - 9, y * 0.88)
    fingers = union(line(width * 0.4, (0, 0), polar(10, angle)) for angle in (-42, 0, 42)).moved(*wrist)
    c.part(line(width, (-10, y), (8, y * 1.08), (reach - 11, wrist[1])) | fingers, skin)
    if sleeve:
        rag = polygon((14, -12), (4, -4), (10, 0), (3, 4), (12, 12), (30, 0)).moved(0, y)
        c.part(line(width + 4, (-12, y), (6, y * 1.06)) - rag, sleeve)


def arms(
    c: ArtCanvas, pose: WalkPose, apart: float, skin: str, sleeve: str | None = None, width: float = 11
) -> None:
    for side in SIDES:
        arm(c, apart * side, 40 - (1.5 * pose.stride + 1.5 * pose.sway) * side, skin, width, sleeve)


def head(c: ArtCanvas, x: float, y: float, radius: float, skin: str, eyes: str = CREAM) -> None:
    """An undead head, tipped back so that its odd eyes and hanging jaw show from above."""

    def placed(figure: SdfShape) -> SdfShape:
        return figure.scaled(radius / 20).moved(x, y)

    c.part(placed(circle(0, 0, 20) | box(14, 0, 20, 23, 7)), skin, depth=5)
    c.flat(placed(box(17, 0, 8, 16, 3)), BLOOD, outline=1.3)
    c.flat(placed(box(15, -4, 4.5, 4) | box(15, 2, 4.5, 4) | box(19.5, 5.5, 3, 3)), BONE)
    c.flat(placed(spots((3, -8.5, 6), (4, 8.5, 4.6))), eyes, outline=2)
    c.flat(placed(spots((4.5, -8, 2.1), (5, 8.5, 1.6))), INK)


def brain(c: ArtCanvas, x: float, y: float, radius: float) -> None:
    lobes = spots((-3, -4, 6), (3, -3, 6), (-3, 4, 6), (3, 4, 5.5))
    folds = (
        line(1.4, (-7, 0), (-2, 1), (2, -1), (7, 1))
        | line(1.4, (0, -7), (-2, -4))
        | line(1.4, (1, 4), (-1, 7))
    )
    c.part(lobes.scaled(radius / 10).moved(x, y), PINK, outline=1.6, depth=2.5)
    c.flat(folds.scaled(radius / 10).moved(x, y), BLOOD, 0.8)


def stitches(length: float) -> SdfShape:
    """A sewn-up wound that runs down through the origin."""
    thread = union(line(1.6, (-3, y * length), (3, y * length)) for y in (-0.3, 0, 0.3))
    return line(1.6, (0, -length / 2), (0, length / 2)) | thread


def tatters(x: float, half_width: float) -> SdfShape:
    """The ragged hem that trails behind a shirt, from `x`."""
    hem = ((-9, -0.8), (-3, -0.45), (-13, -0.2), (-4, 0.1), (-11, 0.5), (-2, 0.6), (-4, 0.95))
    return polygon((x + 10, -half_width), *((x + u, v * half_width) for u, v in hem), (x + 10, half_width))
