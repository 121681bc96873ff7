"""Marks for text fields that name something, so that the level loader can check and normalise them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from components.declare import Field


@dataclass(frozen=True, slots=True)
class Refers:
    """In `Annotated[str, ...]`: what the text names. An empty text names nothing."""

    to: Literal["prefab", "image", "sound", "music", "color", "flag", "area", "tag"]


PREFAB = Refers("prefab")

# A built-in asset's name, or a file's path from the level's folder.
ImageName = Annotated[str, Refers("image")]
SoundName = Annotated[str, Refers("sound")]
MusicName = Annotated[str, Refers("music")]
# A CSS colour name or `#rrggbb`, in lower case.
ColorName = Annotated[str, Refers("color")]

# Names that a level makes up. Whatever their letter case, the loader spells each in one way throughout.
_OWN_NAME = Field(min_length=1, max_length=100)
FlagName = Annotated[str, Refers("flag"), _OWN_NAME]
AreaName = Annotated[str, Refers("area"), _OWN_NAME]
TagName = Annotated[str, Refers("tag"), _OWN_NAME]
OWN_NAMES = ("flag", "area", "tag")
