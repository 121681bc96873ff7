"""`fivefold edit`: opens a level in the editor."""

from pathlib import Path
from typing import Annotated

import typer

from game.ui.start import edit_level


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A level file. A missing one is started afresh.")
    ],
) -> None:
    """Edit a level in the window."""
    edit_level(file)
