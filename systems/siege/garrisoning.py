"""Enclosed ground earns robots."""

from components import Position, Team
from components.arena.roles import Lasting
from components.battle.robot import Robot
from components.core.body import Point
from components.siege.play import Daylight, Garrisoned
from components.siege.rules import Muster
from components.siege.workshop import Workshop
from components.well.well import Square
from systems.arena.factory import prepare, spawn_prepared
from systems.arena.navigation.placement import arena_of
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.siege.castles import castles, stores_of
from systems.siege.survey import Survey, survey_of


class RobotMustered(Event):
    x: float
    y: float


def robots_earned(world: World, enclosed: int) -> int:
    """How many robots this many enclosed cells earn."""
    muster = world.constant(Muster)
    extra = stores_of(world).extra_robots if enclosed else 0
    return min(enclosed // muster.cells_each, muster.most) + extra


class Garrisoning(System):
    """By day the garrison is just what the enclosed ground earns.

    By night a breach removes no robots, and dead ones are not replaced. Only more ground adds any.
    Where the workshop sells robots, ground only makes room for them.
    """

    def process(self) -> None:
        if self.world.constant(Workshop).robots:
            return
        for castle in castles(self.world):
            self._muster(castle)

    def _muster(self, castle: int) -> None:
        world, survey, stores = self.world, survey_of(self.world, castle), stores_of(self.world, castle)
        earned = robots_earned(world, len(survey.enclosed))
        if world.query(Daylight):
            for robot, garrisoned, position in garrison_of(world, castle):
                if garrisoned.rank >= earned or cell_of(survey, position) not in survey.enclosed:
                    world.despawn(robot)
            present = {garrisoned.rank for _, garrisoned, _ in garrison_of(world, castle)}
            ranks, stores.mustered = [rank for rank in range(earned) if rank not in present], earned
        else:
            ranks, stores.mustered = list(range(stores.mustered, earned)), max(stores.mustered, earned)
        for rank in ranks:
            self._enlist(survey, rank, castle)

    def _enlist(self, survey: Survey, rank: int, castle: int) -> None:
        world, ranks = self.world, self.world.constant(Muster).ranks
        prefab, strategy = ranks[rank % len(ranks)]
        posts = [cell_of(survey, position) for _, _, position in garrison_of(world, castle)]
        cells = [cell for cell in survey.cells if cell in survey.enclosed]
        place = survey.well.centre_of(*max(cells, key=lambda cell: squared_distance(cell, posts)))
        enlist(world, prefab, strategy, place, rank, castle)


def garrison_of(world: World, castle: int) -> list[tuple[int, Garrisoned, Position]]:
    return [
        (robot, own, at) for robot, (own, at) in world.query(Garrisoned, Position) if own.castle == castle
    ]


def enlist(
    world: World, prefab: str, strategy: str, place: Point, rank: int = 0, castle: int = 0
) -> int | None:
    parts = prepare(
        world, prefab, Position(*place), Team(arena_of(world).side), Garrisoned(rank, castle), Lasting()
    )
    parts[Robot].kind, parts[Robot].strategy = prefab, strategy
    world.emit(RobotMustered(*place))
    return spawn_prepared(world, parts)


def cell_of(survey: Survey, position: Position) -> Square:
    return survey.well.cell_at(position.x, position.y)


def squared_distance(cell: Square, others: list[Square]) -> int:
    """The squared distance to the nearest of them."""
    return min(((cell[0] - x) ** 2 + (cell[1] - y) ** 2 for x, y in others), default=0)
