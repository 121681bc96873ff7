"""`fivefold import`: makes a level of a Tiled map or a fumen string."""

import os
from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from game.files import write_bytes, write_text
from game.level import LevelError
from game.level.source import FileSource
from game.level.wording import either, shown
from game.level.writing import as_typed, level_text
from game.mode import Imported, Importer, ImportRequest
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
    extends: Annotated[
        str | None,
        typer.Option(metavar="LEVEL", help="A level with the prefabs, triggers and goal for a Tiled map."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Turn a Tiled map into a ZomZom level, or a fumen string into a Blocks level."""
    importer = _importer_for(source)
    if (solid or cell_size or extends) and not importer.takes_map_options:
        fail("--solid, --cell-size and --extends are for Tiled maps.", status=2)
    if output.exists() and os.path.isfile(source) and output.samefile(source):  # noqa: PTH113 - never raises
        fail(f"{output} is the map itself. Write the level to another file.")
    request = ImportRequest(
        source=source,
        folder=output.absolute().parent,
        solid_layers=solid or (),
        cell_size=cell_size,
        extends=extends,
        name=output.stem,
    )
    try:
        imported = importer.convert(request)
    except ValueError as error:
        fail(str(error))
    notes = _save(imported, output, force)
    wrote = f"Wrote {output}{imported.summary and ': '}{imported.summary}."
    for line in (*imported.notes, *notes, wrote, f"Play it: {command_name()} play {as_typed(output)}"):
        print(plain(line))


def _save(imported: Imported, output: Path, force: bool) -> list[str]:
    """Writes the level and the files that go with it, and gives notes on them."""
    if output.resolve() in map(Path.resolve, imported.bases):
        fail(f"The level extends {output}. Write it to another file.")
    files = {output.with_name(name): content for name, content in imported.files.items()}
    for path in (output, *files):
        if not force and os.path.lexists(path):
            fail(f"{path} already exists, and was left as it is. Pass --force to replace it.")
    notes = [f"Wrote {path}, which the level needs beside it." for path in files]
    if lost := _keys_in(output) - {"$schema", *imported.data}:
        names = (output.with_name(f"{output.name}.{number}.bak") for number in count(1))
        backup = next(name for name in names if not os.path.lexists(name))
        write_bytes(backup, output.read_bytes())
        keys = either([shown(key) for key in sorted(lost)], "and")
        notes.append(f"The old {output} had {keys}, so it was kept as {backup}.")
    for path, content in files.items():
        write_bytes(path, content)
    write_text(output, level_text(imported.data, output))
    return notes


def _keys_in(level: Path) -> set[str]:
    try:
        data = FileSource(level, str(level)).data if level.is_file() else None
    except LevelError:
        return set()
    return set(data) if isinstance(data, dict) else set()


def _importer_for(source: str) -> Importer:
    """Mods are asked first, so that one can claim a kind of file."""
    modes = map(mode_named, reversed(mode_names()))
    importers: list[Importer] = [resolve(each) for mode in modes for each in mode.importers]
    return next((each for each in importers if each.recognises(source)), None) or fail(
        f"{shown(source)} is neither {either([each.reads for each in importers], 'nor')}."
    )
