"""Keeps the player's pictures, and turns one into a puzzle. Both are ordinary level files."""

import json
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from components import Position, Shape
from components.builder.pieces import Copy
from components.pointer.handling import Grabbed, SnapGrid
from game.engine import Game
from game.files import files_in, home, write_bytes
from game.level import MAX_GRID
from game.modes.builder.layout import corner_of
from systems import World
from systems.builder.copying import lowest_first
from systems.builder.polyominoes import rows_of
from systems.geometry.shapes import part_centres
from systems.pointer.snapping import is_square

FORMAT = 1


def pictures_folder() -> Path:
    return home() / "pictures"


def saved_pictures() -> list[Path]:
    """The newest first."""
    times = {}
    for path in files_in(pictures_folder(), "*.json"):
        with suppress(OSError):
            if path.is_file():
                times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: (times[path], path.name), reverse=True)


def resting_copies(world: World) -> list[tuple[Copy, Position, Shape]]:
    """The picture, lowest first. A copy in hand is not part of it."""
    return [
        (world.get(entity, Copy), world.get(entity, Position), world.get(entity, Shape))
        for entity in lowest_first(world, Copy)
        if not world.has(entity, Grabbed)
    ]


def picture_level(game: Game) -> dict[str, Any]:
    """A sandbox that starts with the copies as they lie now."""
    grid = game.world.single(SnapGrid)
    picture = [
        {
            "name": copy.name,
            "at": list(corner_of(grid, position, shape)),
            "angle": shape.angle,
            "flipped": copy.flipped,
        }
        for copy, position, shape in resting_copies(game.world)
    ]
    return _same_pieces(game, "stock") | {"snap": grid.active, "picture": picture}


def puzzle_level(game: Game) -> dict[str, Any]:
    """A level whose target is the picture's outline, and whose stock is its pieces.

    Each piece counts as lying on the nearest cells. Raises `ValueError`, in a player's words, if it cannot.
    """
    copies = resting_copies(game.world)
    if not copies:
        raise ValueError("Make a picture first.")
    if not all(is_square(shape) for _, _, shape in copies):
        raise ValueError("A puzzle cannot have tilted pieces. Turn them square first.")
    size = game.world.single(SnapGrid).cell_size
    pieces = [part_centres(position, shape) for _, position, shape in copies]
    # The grid goes through the oldest piece, so that a picture made by eye need not line up with the table's.
    from_x, from_y = pieces[0][0]
    cells = [
        (round((minos[0][0] - from_x) / size) + round((x - minos[0][0]) / size),
         round((minos[0][1] - from_y) / size) + round((y - minos[0][1]) / size))
        for minos in pieces
        for x, y in minos
    ]  # fmt: skip
    if len(set(cells)) < len(cells):
        raise ValueError("A puzzle cannot have pieces that overlap. Move them apart first.")
    target = rows_of(cells)
    if max(len(target), len(target[0])) > MAX_GRID:
        raise ValueError(f"A puzzle is at most {MAX_GRID:,} cells wide and high.")
    stock = dict(sorted(Counter(copy.name for copy, _, _ in copies).items()))
    return _same_pieces(game) | {"stock": stock, "target": list(target)}


def _same_pieces(game: Game, *more_keys: str) -> dict[str, Any]:
    written = game.level.resolved()
    return {key: written[key] for key in ("pieces", "turn_degrees", "flip", *more_keys) if key in written}


def save_picture(game: Game) -> Path:
    """Writes a new file each time. Raises `OSError`."""
    return _write_level(pictures_folder(), "picture", picture_level(game))


def save_puzzle(game: Game) -> Path:
    """Writes a new file among the player's own levels. Raises `ValueError` or `OSError`."""
    return _write_level(home() / "levels", "puzzle", puzzle_level(game))


def write_numbered(folder: Path, stem: str, suffix: str, content: Callable[[int], bytes]) -> Path:
    """Writes `content(n)` to `stem-n.suffix`, with the first number that is free."""
    number = 1
    while (path := folder / f"{stem}-{number}{suffix}").exists():
        number += 1
    write_bytes(path, content(number), overwrite=False)
    return path


def _write_level(folder: Path, stem: str, keys: dict[str, Any]) -> Path:
    def content(number: int) -> bytes:
        level = {"format": FORMAT, "mode": "builder", "title": f"{stem.title()} {number}", **keys}
        return (
            "{\n" + ",\n".join(f'  "{key}": {_text(value)}' for key, value in level.items()) + "\n}\n"
        ).encode()

    return write_numbered(folder, stem, ".json", content)


def _text(value: object) -> str:
    """JSON with a line for each item of a list, so that a target looks like itself."""
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"    {json.dumps(item)}" for item in value) + "\n  ]"
    return json.dumps(value)
