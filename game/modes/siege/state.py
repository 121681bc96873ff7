"""Siege's `state()` data, text trace and invariant checks."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from components import Health, Position
from components.arena.player import Player
from components.core.layer import Layer
from components.core.progress import Progress
from components.pointer.handling import Grabbed
from components.siege.play import Core, Daylight, Dealt, Garrisoned, Spoil, Stores
from components.siege.rules import SLOTS_EACH, Rivalry, Tray
from components.siege.workshop import Post, Wielding
from components.well.well import Square
from game.arena.state import arena_violations, describe_arena
from game.engine import Game
from game.modes.siege.ground import CORE, FREE, ROCK, WALL
from game.wording import counted
from systems import World
from systems.arena.combat.removal_events import Died
from systems.arena.player.seats import hands_of, party_of, seat_of
from systems.arena.waves.stages import StageBegan
from systems.line_clearing import LinesCleared
from systems.siege.castles import castles, stores_of
from systems.siege.day_and_night import Dawned, night_number
from systems.siege.garrisoning import RobotMustered, garrison_of
from systems.siege.posts import tiers_of
from systems.siege.rivalry import SquadsSent
from systems.siege.salvaging import Salvaged, is_covered, picks_of
from systems.siege.survey import Survey, survey_of
from systems.siege.tray import dealt_in, dealt_to
from systems.siege.wall_building import WallBuilt
from systems.siege.workshop import GoodBought, ToolUsed
from systems.well.pile import pile_faults

ENCLOSED = "o"


def describe(world: World) -> dict[str, Any]:
    """The keys of a castle are the first's. Rivals' are both in "castles"."""
    stores, counts = stores_of(world), world.single(Progress).counts
    rivals = [
        _describe_castle(world, castle) | {"sent": own.sent, "incoming": own.incoming}
        for castle, (_, (own,)) in enumerate(world.query(Stores))
        if Rivalry in world.constants
    ]
    return (
        describe_arena(world, partial(_describe_player, world))
        | _describe_castle(world, 0)
        | ({"castles": rivals} if rivals else {})
        | {
            "stage": night_number(world),
            "phase": "day" if world.query(Daylight) else "night",
            "posts": [
                {"prefab": tiers_of(world, post)[post.tier].prefab, "tier": post.tier + 1}
                | {"x": post.x, "y": post.y, "manned": post.robot in world}
                for _, (post,) in world.query(Post)
            ],
            "tools": [
                hand.tool if (hand := world.find(player, Wielding)) else None
                for player, _ in world.query(Player)
            ],
            "tray": _describe_tray(world, 0),
            "lines": int(counts.get("lines", 0)),
            "picks": stores.picks,
            "salvage": [
                {"id": card, "prefab": spoil.prefab, "x": at.x, "y": at.y, "covered": is_covered(world, card)}
                for card, (spoil, at, _) in world.query(Spoil, Position, Layer)
            ],
        }
    )


def _describe_castle(world: World, castle: int) -> dict[str, Any]:
    survey = survey_of(world, castle)
    width, height = survey.well.width, survey.well.height
    return {
        "ground": ["".join(_mark(survey, (x, y)) for x in range(width)) for y in range(height)],
        "enclosed": len(survey.enclosed),
        "cores": [
            {"id": entity, "health": health.current}
            for entity, (core, health) in world.query(Core, Health)
            if core.castle == castle
        ],
        "robots": len(garrison_of(world, castle)),
        "pieces": stores_of(world, castle).pieces,
    }


def _describe_player(world: World, player: int) -> dict[str, Any]:
    if not party_of(world):
        return {}
    seat = seat_of(world, player)
    return {
        "tray": _describe_tray(world, seat),
        "picks": picks_of(world, seat),
        "ready": any(seat in day.ready for _, (day,) in world.query(Daylight)),
        "pointer": list(hands_of(world, player).pointer),
    }


def _describe_tray(world: World, seat: int) -> list[dict[str, Any]]:
    return [
        {
            "id": piece,
            "name": dealt.letter,
            "slot": dealt.slot % SLOTS_EACH,
            "held": world.has(piece, Grabbed),
        }
        | dict(zip("xy", world.constant(Tray).centre_of(dealt.slot), strict=True))
        for piece, dealt in sorted(dealt_to(world, seat), key=lambda found: found[1].slot)
    ]


def _mark(survey: Survey, cell: Square) -> str:
    kinds = ((survey.enclosed, ENCLOSED), (survey.free, FREE), (survey.walls, WALL), (survey.cores, CORE))
    return next((mark for cells, mark in kinds if cell in cells), ROCK)


def trace(game: Game) -> Iterator[str]:
    if not game.tick:
        yield "0: day 1 begins"
    for event in game.events_of(
        ToolUsed,
        GoodBought,
        WallBuilt,
        LinesCleared,
        RobotMustered,
        Salvaged,
        StageBegan,
        Dawned,
        Died,
        SquadsSent,
    ):
        yield f"{game.tick}: {_words(event)}"


def _words(event: object) -> str:
    match event:
        case WallBuilt(letter, _, cells):
            return f"{letter} is built on {' '.join(f'{x},{y}' for x, y in cells)}"
        case LinesCleared(_, rows, columns):
            return ", ".join([*(f"row {y} clears" for y in rows), *(f"column {x} clears" for x in columns)])
        case SquadsSent(castle, squads):
            return f"castle {castle + 1} is sent {counted(squads, 'squad')}"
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
    holders = [grabbed.player for _, (grabbed,) in world.query(Grabbed)]
    if len(set(holders)) < len(holders):
        yield "More than one piece is in hand."
    for piece, (dealt, grabbed) in world.query(Dealt, Grabbed):
        if dealt.slot // SLOTS_EACH != grabbed.player:
            yield f"Piece {piece} is held by a player whose tray it is not from."
    for castle in castles(world):
        yield from _castle_violations(world, castle)


def _castle_violations(world: World, castle: int) -> Iterator[str]:
    survey, fresh, stores = survey_of(world, castle), Survey(world, castle), stores_of(world, castle)
    if (survey.free, survey.walls, survey.enclosed) != (fresh.free, fresh.walls, fresh.enclosed):
        yield "The survey of the ground differs from its walls."
    if any(not line.missing for line in fresh.lines):
        yield "A full line has not cleared."
    slots = [dealt.slot for _, dealt in dealt_in(world, castle)]
    if len(set(slots)) < len(slots) or len(slots) > stores.pieces:
        yield f"The tray has pieces in slots {slots}, of {stores.pieces} in store."
    if stores.pieces < 0:
        yield f"The stores have {stores.pieces} pieces."
    if world.query(Spoil) and not (stores.picks > 0 and world.query(Daylight)):
        yield "Salvage lies about that cannot be taken."
    for robot, (_, position) in world.query(Garrisoned, Position):
        if fresh.free and fresh.well.cell_at(position.x, position.y) in fresh.walls:
            yield f"Robot {robot} is inside a wall."
