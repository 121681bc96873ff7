"""Siege's `state()` data, text trace and invariant checks."""

from collections.abc import Iterator
from typing import Any

from components import Health, Position
from components.arena.player import Player
from components.core.layer import Layer
from components.core.progress import Progress
from components.pointer.handling import Grabbed
from components.siege.play import Core, Daylight, Dealt, Garrisoned, Spoil, Stores
from components.siege.rules import Tray
from components.siege.workshop import Post, Wielding
from components.well.well import Square
from game.arena.state import arena_violations, describe_arena
from game.engine import Game
from game.modes.siege.ground import CORE, FREE, ROCK, WALL
from systems import World
from systems.arena.combat.removal_events import Died
from systems.arena.waves.stages import StageBegan
from systems.line_clearing import LinesCleared
from systems.siege.day_and_night import Dawned, night_number
from systems.siege.garrisoning import RobotMustered
from systems.siege.posts import tiers_of
from systems.siege.salvaging import Salvaged, is_covered
from systems.siege.survey import Survey, survey_of
from systems.siege.wall_building import WallBuilt
from systems.siege.workshop import GoodBought, ToolUsed
from systems.well.pile import pile_faults

ENCLOSED = "o"


def describe(world: World) -> dict[str, Any]:
    survey, stores, counts = survey_of(world), world.single(Stores), world.single(Progress).counts
    width, height, tray = survey.well.width, survey.well.height, world.constant(Tray)
    return describe_arena(world) | {
        "stage": night_number(world),
        "phase": "day" if world.query(Daylight) else "night",
        "ground": ["".join(_mark(survey, (x, y)) for x in range(width)) for y in range(height)],
        "enclosed": len(survey.enclosed),
        "cores": [{"id": core, "health": health.current} for core, (_, health) in world.query(Core, Health)],
        "robots": len(world.query(Garrisoned)),
        "posts": [
            {"prefab": tiers_of(world, post)[post.tier].prefab, "tier": post.tier + 1}
            | {"x": post.x, "y": post.y, "manned": post.robot in world}
            for _, (post,) in world.query(Post)
        ],
        "tools": [
            hand.tool if (hand := world.find(player, Wielding)) else None for player, _ in world.query(Player)
        ],
        "pieces": stores.pieces,
        "tray": [
            {"id": piece, "name": dealt.letter, "slot": dealt.slot, "held": world.has(piece, Grabbed)}
            | dict(zip("xy", tray.centre_of(dealt.slot), strict=True))
            for piece, (dealt,) in sorted(world.query(Dealt), key=lambda found: found[1][0].slot)
        ],
        "lines": int(counts.get("lines", 0)),
        "picks": stores.picks,
        "salvage": [
            {"id": card, "prefab": spoil.prefab, "x": at.x, "y": at.y, "covered": is_covered(world, card)}
            for card, (spoil, at, _) in world.query(Spoil, Position, Layer)
        ],
    }


def _mark(survey: Survey, cell: Square) -> str:
    kinds = ((survey.enclosed, ENCLOSED), (survey.free, FREE), (survey.walls, WALL), (survey.cores, CORE))
    return next((mark for cells, mark in kinds if cell in cells), ROCK)


def trace(game: Game) -> Iterator[str]:
    if not game.tick:
        yield "0: day 1 begins"
    for event in game.events_of(
        ToolUsed, GoodBought, WallBuilt, LinesCleared, RobotMustered, Salvaged, StageBegan, Dawned, Died
    ):
        yield f"{game.tick}: {_words(event)}"


def _words(event: object) -> str:
    match event:
        case WallBuilt(letter, _, cells):
            return f"{letter} is built on {' '.join(f'{x},{y}' for x, y in cells)}"
        case LinesCleared(_, rows, columns):
            return ", ".join([*(f"row {y} clears" for y in rows), *(f"column {x} clears" for x in columns)])
        case RobotMustered(x, y):
            return f"a robot musters at ({x:.0f}, {y:.0f})"
        case ToolUsed(tool, (x, y)):
            return f"{tool} is used on {x},{y}"
        case GoodBought(prefab):
            return f"{prefab} is bought"
        case Salvaged(prefab):
            return f"{prefab} is salvaged"
        case StageBegan(number):
            return f"night {number} falls"
        case Died(entity, prefab, x, y):
            return f"{prefab} {entity} dies at ({x:.0f}, {y:.0f})"
    return "dawn breaks"


def violations(world: World) -> Iterator[str]:
    yield from arena_violations(world)
    yield from pile_faults(world)
    survey, fresh, stores = survey_of(world), Survey(world), world.single(Stores)
    if (survey.free, survey.walls, survey.enclosed) != (fresh.free, fresh.walls, fresh.enclosed):
        yield "The survey of the ground differs from its walls."
    if any(not line.missing for line in fresh.lines):
        yield "A full line has not cleared."
    slots = [dealt.slot for _, (dealt,) in world.query(Dealt)]
    if len(set(slots)) < len(slots) or len(slots) > stores.pieces:
        yield f"The tray has pieces in slots {slots}, of {stores.pieces} in store."
    if stores.pieces < 0:
        yield f"The stores have {stores.pieces} pieces."
    if len(world.query(Grabbed)) > 1:
        yield "More than one piece is in hand."
    if world.query(Spoil) and not (stores.picks > 0 and world.query(Daylight)):
        yield "Salvage lies about that cannot be taken."
    for robot, (_, position) in world.query(Garrisoned, Position):
        if fresh.free and fresh.well.cell_at(position.x, position.y) in fresh.walls:
            yield f"Robot {robot} is inside a wall."
