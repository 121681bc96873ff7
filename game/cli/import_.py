"""`fivefold import`: makes a level of a Tiled map or a fumen string."""

import os
from pathlib import Path
from typing import Annotated

import typer

from game.files import write_text
from game.level.wording import either, shown
from game.level.writing import as_typed, level_text
from game.mode import Importer, ImportRequest
from game.registry import mode_named, mode_names, resolve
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
    importer = _importer_for(source)
    if (solid or cell_size) and not importer.takes_map_options:
        fail("--solid and --cell-size are for Tiled maps.", status=2)
    if output.exists() and os.path.isfile(source) and output.samefile(source):  # noqa: PTH113 - never raises
        fail(f"{output} is the map itself. Write the level to another file.")
    request = ImportRequest(
        source=source, folder=output.absolute().parent, solid_layers=solid or (), cell_size=cell_size
    )
    try:
        imported = importer.convert(request)
        write_text(output, level_text(imported.data, output), overwrite=force)
    except ValueError as error:
        fail(str(error))
    except FileExistsError:
        fail(f"{output} already exists, and was left as it is. Pass --force to replace it.")
    wrote = f"Wrote {output}{imported.summary and ': '}{imported.summary}."
    for line in (*imported.notes, wrote, f"Play it: {command_name()} play {as_typed(output)}"):
        print(plain(line))


def _importer_for(source: str) -> Importer:
    """Mods are asked first, so that one can claim a kind of file."""
    modes = map(mode_named, reversed(mode_names()))
    importers: list[Importer] = [resolve(each) for mode in modes for each in mode.importers]
    return next((each for each in importers if each.recognises(source)), None) or fail(
        f"{shown(source)} is neither {either([each.reads for each in importers], 'nor')}."
    )
