"""The `state()` data, text trace and invariant checks of Tiles."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from components import Position, Shape
from components.core.layer import Layer
from components.core.progress import Progress
from components.pointer.stack import Stacked
from components.tiles.puzzle import Click, GoalPicture, Guidance, GuidanceTaken, Par
from components.tiles.table import ChosenTool, Patch, Tile, Toolbox
from game.engine import Game
from game.history import Rewound
from systems import World
from systems.tiles.adding import TileAdded
from systems.tiles.clearing import TableCleared
from systems.tiles.hints import Guided
from systems.tiles.puzzle import order_of, puzzle_of
from systems.tiles.table import lowest_first, moves_made, patches_of
from systems.tiles.tools import ToolUsed


def describe(world: World) -> dict[str, Any]:
    tiles = lowest_first(world)
    rows = zip(tiles.ids.tolist(), patches_of(tiles), tiles[Tile].highlighted.tolist(), strict=True)
    return {
        "tiles": [{"id": entity, **_data(patch), "highlighted": bool(lit)} for entity, patch, lit in rows],
        "tool": world.single(ChosenTool).tool,
        "tools": list(world.constant(Toolbox).tools),
        "moves": moves_made(world),
    } | _puzzle(world)


def _data(patch: Patch) -> dict[str, Any]:
    return {"x": patch.x, "y": patch.y, "width": patch.width, "height": patch.height, "color": patch.color}


def _puzzle(world: World) -> dict[str, Any]:
    if not world.query(GoalPicture):
        return {"target": None, "par": None, "hint": None, "hints_taken": 0}
    picture, guidance = world.single(GoalPicture), world.single(Guidance)
    hint: dict[str, Any] = {"advice": guidance.advice}
    if guidance.click:
        hint |= click_data(picture, guidance.click) | {"moves_left": guidance.moves_left}
    return {
        "target": [{"id": picture.entities[tile], **_data(picture.patches[tile])} for tile in picture.target],
        "par": world.single(Par).moves or None,
        "hint": None if guidance.advice == "none" else hint,
        "hints_taken": world.single(GuidanceTaken).count,
    }


def click_data(picture: GoalPicture, click: Click) -> dict[str, Any]:
    return {"tool": click.tool, "x": click.x, "y": click.y, "id": picture.entities[click.tile]}


def trace(game: Game) -> Iterator[str]:
    """Every tile at the start, lowest first, and then each change."""
    if game.tick == 0:
        yield from map(str, patches_of(lowest_first(game.world)))
    for event in game.events_of(ToolUsed, TileAdded, TableCleared, Guided, Rewound):
        match event:
            case ToolUsed(tool, _, patches):
                yield from (f"{tool}: {patch}" for patch in patches)
            case TileAdded(_, patch, on_top):
                yield f"{'add_top' if on_top else 'add_bottom'}: {patch}"
            case TableCleared():
                yield "clear"
            case Guided(advice):
                yield f"hint: {advice}"
            case Rewound(action):
                yield action


def violations(world: World) -> Iterator[str]:
    tiles = world.columns(Tile)
    if len(world.columns(Tile, Position, Shape, Layer, Stacked)) != len(tiles):
        yield "A tile lacks its place, shape or layer."
    if len(np.unique(tiles[Layer].z)) != len(tiles):
        yield "Two tiles share a layer."
    if world.single(ChosenTool).tool not in world.constant(Toolbox).tools:
        yield "The chosen tool is not one that the level allows."
    for _, (picture,) in world.query(GoalPicture):
        dealt = dict(zip(picture.entities, picture.patches, strict=True))
        if [dealt.get(entity) for entity in tiles.ids.tolist()] != patches_of(tiles):
            yield "A puzzle's tile has been added or changed."
        elif world.single(Progress).status != "won" and not puzzle_of(world).wrong_regions(order_of(world)):
            yield "The picture is made, but the game is not won."
