"""What a thing looks like. No rule reads these."""

from typing import Annotated

from components.core.references import ColorName, ImageName
from components.declare import Field, component


@component(key="sprite", short=("image",), columns=True, cosmetic=True)
class Sprite:
    """The picture that is drawn for it, sized to fit its shape."""

    image: Annotated[
        ImageName, Field(description="A built-in image's name, or the path of a PNG from the level's file.")
    ] = ""
    color: Annotated[ColorName, Field(description="A colour that tints the picture.")] = "white"
    scale: Annotated[float, Field(gt=0, le=100, description="Size of the picture against the shape.")] = 1.0
