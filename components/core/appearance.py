"""What a thing looks like. No rule reads these."""

from typing import Annotated, Literal

from components.core.references import ColorName, ImageName
from components.declare import Field, component

_Start = Annotated[int, Field(ge=0, le=8191)]
_Length = Annotated[int, Field(ge=1, le=8192)]


@component(key="sprite", short=("image",), columns=True, cosmetic=True)
class Sprite:
    """The picture that is drawn for it, sized to fit its shape."""

    image: Annotated[
        ImageName, Field(description="A built-in image's name, or the path of a PNG from the level's file.")
    ] = ""
    color: Annotated[ColorName, Field(description="A colour that tints the picture.")] = "white"
    scale: Annotated[float, Field(gt=0, le=100, description="Size of the picture against the shape.")] = 1.0
    order: Annotated[
        int,
        Field(ge=-9, le=9, description="Higher is drawn over lower. Below 0 it lies flat, with no shadow."),
    ] = 0
    angle: Annotated[
        float, Field(ge=-360, le=360, description="Degrees that the picture is turned, counter-clockwise.")
    ] = 0.0
    fps: Annotated[
        float,
        Field(
            ge=0,
            le=60,
            description="Frames a second. With 0, about 9, and a body at rest shows its first frame.",
        ),
    ] = 0.0
    sharp: Annotated[bool, Field(description="Whether enlarged pixels stay square, for pixel art.")] = False
    flip: Annotated[
        Literal["none", "x", "y", "both"],
        Field(description="Mirrors the picture before it is turned: `x` swaps left and right."),
    ] = "none"
    region: Annotated[
        tuple[_Start, _Start, _Length, _Length] | None,
        Field(description="The part of the image to show, as in a tileset: `[x, y, width, height]`."),
    ] = None
