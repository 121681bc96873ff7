"""Marks for text fields that name something, so that the level loader can check and normalise them."""

from dataclasses import dataclass
from typing import Annotated, Literal


@dataclass(frozen=True, slots=True)
class Refers:
    """In `Annotated[str, ...]`: what the text names. An empty text names nothing."""

    to: Literal["prefab", "image", "sound", "music", "color"]


PREFAB = Refers("prefab")

# A built-in asset's name, or a file's path from the level's folder.
ImageName = Annotated[str, Refers("image")]
SoundName = Annotated[str, Refers("sound")]
MusicName = Annotated[str, Refers("music")]
# A CSS colour name or `#rrggbb`, in lower case.
ColorName = Annotated[str, Refers("color")]
