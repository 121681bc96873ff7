"""`fivefold edit`: opens a level in the editor."""

from pathlib import Path
from typing import Annotated

import typer

from game.level import load_level
from game.level.packs.contents import MANIFEST
from game.level.packs.location import is_pack
from game.sharing.library import add_copy, is_read_only
from game.terminal import plain
from game.ui.start import edit_level


def command(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="A level file, or a new one. A built-in id, or a level in a zip, is copied.",
        ),
    ],
) -> None:
    """Edit a level in the window."""
    if not file.is_file() and is_read_only(str(file)):
        file = add_copy(str(file))
        print(plain(f"Editing a copy, in My levels: {file}"))
    elif is_pack(file) and file.name != MANIFEST:
        load_level(file)  # Its fault says how to name one of the pack's levels.
    edit_level(file)
