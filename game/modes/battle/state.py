"""A battle's `state()` data, its stars, and its invariant checks."""

from collections.abc import Iterator
from typing import Any

from components import Cell, Health, Position, Team
from components.battle.army import Army, Recruiter
from components.battle.field import Battlefield
from components.battle.robot import Robot
from components.core.progress import Progress
from game.engine import Game
from game.modes.battle.level import BattleLevel
from systems import World
from systems.battle.armies import standings
from systems.battle.clock import clock_of
from systems.battle.recruiting import points_left, recruiter_of
from systems.battle.terrain import terrain_of


def describe(world: World) -> dict[str, Any]:
    state: dict[str, Any] = {
        "round": clock_of(world).round,
        "winner": world.single(Progress).facts.get("winner"),
        "armies": [
            {
                "id": entity,
                "name": army.name,
                "alive": alive,
                "health": int(health) if health % 1 == 0 else health,
            }
            for (entity, _), (army, alive, health) in zip(world.query(Army), standings(world), strict=True)
        ],
    }
    for _, (recruiter,) in world.query(Recruiter):
        state["budget"] = {
            "placing": recruiter_of(world) is not None,
            "points": recruiter.unspent if clock_of(world).running else points_left(world),
            "chosen": recruiter.chosen,
            "strategies": dict(recruiter.strategies),
        }
    return state


def health_kept(game: Game) -> float:
    """The share of its health that the player's army, or else the winner, has left."""
    assert isinstance(game.level, BattleLevel)
    name = game.level.player or game.progress.facts.get("winner")
    shares = (
        each.health / each.army.strength
        for each in standings(game.world)
        if each.alive and each.army.name == name
    )
    return next(shares, 0.0)


def stars(game: Game) -> int:
    """A battle with no goal is only watched, and earns none."""
    assert isinstance(game.level, BattleLevel)
    return stars_for_health(game.level, health_kept(game)) if game.status == "won" else 0


def stars_for_health(level: BattleLevel, kept: float) -> int:
    return 1 + sum(kept >= share for share in level.stars) if has_goal(level) else 0


def has_goal(level: BattleLevel) -> bool:
    return level.budget is not None or level.goal is not None or level.won_by_trigger


def violations(world: World) -> Iterator[str]:
    field, terrain = world.constant(Battlefield), terrain_of(world)
    queues: dict[Cell, list[int]] = {}
    for entity, (position, health, _, _) in sorted(
        world.query(Position, Health, Team, Robot), key=lambda found: found[1][3].arrived
    ):
        cell = field.cell_at(position.x, position.y)
        queues.setdefault(cell, []).append(entity)
        if not terrain.is_open(cell) or position != field.centre(cell):
            yield f"Robot {entity} is not in the middle of an open cell, but at {position}."
        if not 0 < health.current <= health.maximum:
            yield f"Robot {entity} has {health}."
    grid = world.grid
    if queues != {cell: list(grid[cell]) for cell in grid}:
        yield "The grid differs from the robots."
    if recruiter_of(world) and points_left(world) < 0:
        yield "More has been spent than the budget holds."
