"""`fivefold import`: makes a level of a Tiled map or a fumen string."""

import os
from pathlib import Path
from typing import Annotated, Any

import typer

from game.files import write_text
from game.terminal import command_name, fail, plain


def command(
    source: Annotated[
        str,
        typer.Argument(metavar="SOURCE", help="A Tiled map (.tmx, .tmj, .json), or a fumen string or URL."),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The level to write.")],
    solid: Annotated[
        list[str] | None, typer.Option(metavar="LAYER", help="A Tiled layer that is walls. May be repeated.")
    ] = None,
    cell_size: Annotated[
        int | None, typer.Option(min=1, max=1000, metavar="N", help="Scale a Tiled map's tiles to N pixels.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Turn a Tiled map into a ZomZom level, or a fumen string into a Blocks level."""
    from game.level.writing import as_typed, level_text

    if os.path.isfile(source):  # noqa: PTH113 - a long fumen string would make Path.is_file raise
        from game.modes.zomzom.tiled import convert

        if output.exists() and output.samefile(source):
            fail(f"{output} is the map itself. Write the level to another file.")
        imported = convert(Path(source), output.absolute().parent, solid or (), cell_size)
        data, summary, notes = imported.data, f": {imported.summary}", imported.notes
    else:
        data, summary, notes = _from_fumen(source, has_map_options=bool(solid or cell_size)), "", ()
    try:
        write_text(output, level_text(data, output), overwrite=force)
    except FileExistsError:
        fail(f"{output} already exists, and was left as it is. Pass --force to replace it.")
    for line in (*notes, f"Wrote {output}{summary}.", f"Play it: {command_name()} play {as_typed(output)}"):
        print(plain(line))


def _from_fumen(source: str, has_map_options: bool) -> dict[str, Any]:
    from game.level import load_level
    from game.level.wording import shown
    from game.modes.blocks.fumen import convert, recognises

    if not recognises(source):
        fail(f'{shown(source)} is neither a file nor a fumen string, which starts with "v115@".')
    if has_map_options:
        fail("--solid and --cell-size are for Tiled maps.", status=2)
    try:
        data = convert(source)
    except ValueError as error:
        fail(str(error))
    load_level(data)
    return data
