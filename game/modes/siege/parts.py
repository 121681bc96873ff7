"""The parts of a level of Siege: its nights, the garrison and the workshop."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from components import Position
from components.arena.roles import Arena
from components.arena.stages import Area
from components.battle.strategy import Strategy
from components.core.prefab import PrefabName
from components.declare import Field
from components.siege.rules import SiegeCondition
from components.siege.workshop import BUY_ACTIONS, RECRUIT_TOOLS, Cost, Good, RobotTier
from game.arena.parts import Spawn, StagePlan
from game.level import DataSet, Default, Finding, Part


class Assault(Spawn):
    """Some of one prefab, at a time in a night. Any other key is a component, written over the prefab's."""

    side: Annotated[
        Literal["north", "east", "south", "west"] | None,
        Field(description="The edge that they come from. With no place given at all, they come from all."),
    ] = None

    def placed(self, arena: Arena) -> "Assault":
        """The same, with its side as an area."""
        if self.side:
            return replace(self, area=middle_of_edge(self.side, arena))
        anywhere = self.area is None and Position not in self.recipe.parts
        return replace(self, rim=True) if anywhere and self.wave(arena.side).hostile else self

    def for_rivals(self, arena: Arena) -> tuple["Assault", "Assault"]:
        """Placed in the arena's left half, and its mirror image. `limit` counts both."""
        left = self.placed(half := left_half(arena))
        area = left.bounds or (0.0, 0.0, half.width, half.height)
        left = replace(left, area=area, limit=left.limit and 2 * left.limit)
        return left, replace(left, area=mirrored(area, arena))

    def check_side(self) -> Iterator[Finding]:
        if self.side and (self.area or self.rim or self.cell or Position in self.recipe.parts):
            yield ("side",), '"side" cannot go with "position", "cell", "area" or "rim". Keep one of them.'


def left_half(arena: Arena) -> Arena:
    """Short of a wall down the middle."""
    return replace(arena, width=max(arena.width / 2 - arena.cell_size, 1.0))


def mirrored(area: Area, arena: Arena) -> Area:
    return arena.width - area[0] - area[2], *area[1:]


def middle_of_edge(side: str, arena: Arena) -> Area:
    width, height = arena.width, arena.height
    depth = min(arena.cell_size, width, height)
    if side in ("north", "south"):
        return width / 3, 0.0 if side == "north" else height - depth, width / 3, depth
    return 0.0 if side == "west" else width - depth, height / 4, depth, height / 2


class Night(StagePlan):
    """A day of building, and the night that follows it."""

    pieces: Annotated[int, Field(ge=0, le=1000, description="Pieces that its day brings.")] = 6
    day_seconds: Annotated[
        float | None,
        Field(gt=0, le=3600, description="How long its day is. By default, as the player likes."),
    ] = None
    advice: Annotated[str, Field(max_length=160, description="Shown during its day.")] = ""
    widen: Annotated[
        int, Field(ge=0, le=13, description="Cells that the building ground gains on every side, on its day.")
    ] = 0
    spawn: Annotated[tuple[Assault, ...], Field(description="Who comes in the night, and when.")] = ()
    until: Annotated[SiegeCondition, Default({"cleared": True}), Field(description="What ends the night.")]


class Rank(Part):
    """One kind of robot."""

    prefab: Annotated[PrefabName, Field(description="A prefab with `robot` and `health`.")] = "sentry"
    strategy: Annotated[
        Strategy,
        DataSet("strategies", noun="strategy"),
        Default("charge"),
        Field(description="How it fights: one of Battle's strategies, a JSON file, or an object."),
    ]


class Garrison(Part):
    """The robots that enclosed ground earns."""

    cells_each: Annotated[int, Field(ge=1, le=1000, description="Enclosed cells that earn one robot.")] = 5
    most: Annotated[int, Field(ge=0, le=100, description="No ground earns more than this many.")] = 8
    round_seconds: Annotated[
        float, Field(ge=0.05, le=10, description="How long one of the robots' rounds takes.")
    ] = 0.4
    robots: Annotated[
        tuple[Rank, ...],
        Default([{}]),
        Field(min_length=1, description="The first robot, the second and so on, and then round again."),
    ]


class RobotOffer(Rank):
    """A kind of robot for sale."""

    strategy: Annotated[
        Strategy,
        DataSet("strategies", noun="strategy"),
        Default("guard"),
        Field(description="How it fights: one of Battle's strategies, a JSON file, or an object."),
    ]
    cost: Cost = 3
    upgrades: Annotated[
        tuple[RobotTier, ...], Field(max_length=4, description="What it can become, one after another.")
    ] = ()


class WorkshopPlan(Part):
    """What pieces can be spent on, by day or night."""

    robots: Annotated[
        tuple[RobotOffer, ...],
        Field(
            max_length=len(RECRUIT_TOOLS),
            description="Robots to choose and place. With any, enclosed ground earns room instead of robots.",
        ),
    ] = ()
    goods: Annotated[
        tuple[Good, ...], Field(max_length=len(BUY_ACTIONS), description="Repairs, guns and improvements.")
    ] = ()
    block: Annotated[
        int | None, Field(ge=0, le=1000, description="The price of a single mino. By default there is none.")
    ] = None
    demolish: Annotated[
        int | None,
        Field(ge=0, le=1000, description="The price of removing a mino. With it, robots can be sold too."),
    ] = None
    refund: Annotated[
        float, Field(ge=0, le=1, description="The share of a robot's cost that selling it gives back.")
    ] = 0.5


class Versus(Part):
    """Two castles play each other. The second has the mirror image of `ground` and of every night's waves."""

    send: Annotated[PrefabName, Field(description="The enemy that a cleared line sends at the other.")] = (
        "ghoul"
    )
    count: Annotated[int, Field(ge=1, le=100, description="How many a line sends: one squad.")] = 4
    side: Annotated[
        Literal["north", "east", "south", "west"],
        Field(description="The edge of the left half that squads come from."),
    ] = "west"
    every: Annotated[float, Field(ge=0.05, le=60, description="Seconds between squads.")] = 1.5
