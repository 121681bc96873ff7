"""Images and sounds, with the code that makes them: `python -m assets` regenerates the files.

Importing this module is cheap. It only says where the finished files are.
"""

import re
from pathlib import Path

IMAGES = Path(__file__).parent / "images"
SOUNDS = Path(__file__).parent / "sounds"
MUSIC = Path(__file__).parent / "music"


def is_built_in(name: str) -> bool:
    """Whether `name` has the form of a built-in name. Anything else is the path of a user's file."""
    return re.fullmatch(r"[a-z0-9_]{1,64}", name) is not None


def frame_name(name: str, frame: int) -> str:
    """The name or path of a later frame of an image: `ghoul.png` goes on with `ghoul_1.png`."""
    path = Path(name)
    return str(path.with_stem(f"{path.stem}_{frame}"))


def image_names() -> list[str]:
    """The built-in images, without the extra frames (`player_1`) of animated ones."""
    return sorted(path.stem for path in IMAGES.glob("*.png") if not re.search(r"_\d+$", path.stem))


def sound_names() -> list[str]:
    return sorted(path.stem for path in SOUNDS.glob("*.wav"))


def music_names() -> list[str]:
    return sorted(path.stem for path in MUSIC.glob("*.flac"))


def built_in_file(folder: Path, name: str) -> Path:
    """Where an asset of one of the three folders would be. Music is compressed; sounds must load at once."""
    return folder / (name + {IMAGES: ".png", SOUNDS: ".wav", MUSIC: ".flac"}[folder])
