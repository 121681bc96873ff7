"""`fivefold share`: prints a level as one line, to send to a friend."""

from typing import Annotated

import typer

from game.cli.arguments import OptionFlags, chosen
from game.level import LevelError, load_level
from game.sharing.bundle import bundle_as_played, bundle_to_send
from game.sharing.codes import code_of
from game.sharing.importing import exported
from game.terminal import fail


def command(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or a built-in id.")],
    fumen: Annotated[bool, typer.Option("--fumen", help="Print a Blocks board as a fumen.")] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Fix the seed and the choices, for the very same puzzle.")
    ] = None,
    option: OptionFlags = None,
) -> None:
    """Print a share code, which holds the level with its own images, sounds and files."""
    if fumen and seed is not None:
        fail("A fumen holds no seed. Leave out --seed or --fumen.", status=2)
    if option and not fumen and seed is None:
        fail("--option goes with --seed or --fumen. Without them, a code holds every choice.", status=2)
    loaded = load_level(level, options=chosen(option))
    try:
        if fumen:
            print(exported(loaded, "fumen"))
        else:
            print(code_of(bundle_to_send(level) if seed is None else bundle_as_played(loaded, seed)))
    except LevelError:
        raise
    except ValueError as error:
        fail(f"{level}: {error}")
