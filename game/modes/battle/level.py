"""What a battle level may say."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, NamedTuple

from components import Health, Shape
from components.arena.combat import Shoots, Solid, Touch
from components.battle.army import Area
from components.battle.field import Cover
from components.battle.robot import Robot
from components.battle.strategy import MOST_ROUNDS, Strategy
from components.core.appearance import Sprite
from components.core.prefab import PrefabName, Recipe
from components.core.progress import Condition
from components.core.references import ColorName
from components.declare import Field
from game.level import MAX_ENTITIES, MAX_GRID, DataSet, Default, Entity, Finding, Level, Mapped, Part
from game.level.maps import Character
from game.level.wording import spelt_as_in
from game.modes.battle import checks

MAX_ARMIES = 24
USUAL_ARMY = 50
BUILT_IN_STRATEGIES = ("charge", "guard", "ambush", "kite", "flank", "hunt", "phalanx")
_USUAL_LEGEND = {"#": "wall", "~": "water", "+": "cover"}

_Index = Annotated[int, Field(ge=0, le=MAX_GRID)]
_Length = Annotated[int, Field(ge=1, le=MAX_GRID)]
_Count = Annotated[int, Field(ge=0, le=MAX_ENTITIES)]
_Share = Annotated[float, Field(ge=0, le=1)]
_Area = tuple[_Index, _Index, _Length, _Length]
Ground = Literal["front", "back", "cover", "left", "right"]
NamedStrategy = Annotated[Strategy, DataSet("strategies", noun="strategy")]


@dataclass(frozen=True, kw_only=True)
class BattleCondition(Condition):
    """Holds when every key that is given holds."""

    winner: Annotated[
        str | None, Field(min_length=1, description="The army of this name has won the battle.")
    ] = None
    rounds: Annotated[int | None, Field(ge=1, description="At least this many rounds have been fought.")] = (
        None
    )
    kills: Annotated[
        int | None,
        Field(ge=1, description="At least this many robots have fallen, not counting the player's."),
    ] = None


class Robots(Entity):
    """One robot, or several alike."""

    prefab: PrefabName = "robot"
    cell: Annotated[
        tuple[_Index, _Index] | None,
        Field(description="Column and row. Without it, cells are drawn from the seed."),
    ] = None
    count: Annotated[_Count, Field(description="How many.")] = 1
    strategy: Annotated[NamedStrategy | None, Field(description="Their own, in place of the army's.")] = None


class ArmyPlan(Part):
    """One side of a battle."""

    name: Annotated[str, Field(min_length=1, max_length=40, description="Its name, unlike any other's.")]
    color: Annotated[
        ColorName, Field(description="Its colour. Without it, an army named Red is red, and so on.")
    ] = ""
    strategy: Annotated[
        NamedStrategy,
        Default("charge"),
        Field(
            description="How it fights: a built-in strategy, a JSON file, or an object that `extends` one."
        ),
    ]
    robots: Annotated[
        _Count | tuple[Robots, ...] | None,
        Field(
            description="A count, or a list. Without it 50, unless the army has a `legend` or the `budget`."
        ),
    ] = None
    legend: Annotated[
        Mapping[Character, PrefabName],
        Field(description="Characters of `map` that are this army's robots, with their prefabs."),
    ] = field(default_factory=dict)
    area: Annotated[
        _Area | None,
        Field(description="Column, row, width and height of the ground on which it starts or is placed."),
    ] = None


class Advice(Part):
    """An army that should win. A player can ask for it as a hint, and the bot tries it first."""

    buy: Annotated[
        tuple[PrefabName, ...],
        Field(
            min_length=1, max_length=20, description="Bought in turn while the points last; front rank first."
        ),
    ]
    strategies: Annotated[
        tuple[str, ...],
        Field(description="The title of a strategy on offer for each of `buy`, or one for all."),
    ] = ()
    ground: Annotated[
        Ground, Field(description="Where in the player's area they stand, as seen facing the enemy.")
    ] = "front"


class Budget(Part):
    """The player buys and places the first army's robots, then starts the battle."""

    points: Annotated[int, Field(ge=1, le=1_000_000, description="What there is to spend.")] = 100
    shop: Annotated[
        tuple[PrefabName, ...],
        Default(["robot", "scout", "tank", "archer", "medic", "bomber"]),
        Field(min_length=1, max_length=6, description="The prefabs for sale, each at its robot's `cost`."),
    ]
    strategies: Annotated[
        tuple[NamedStrategy, ...],
        Default(list(BUILT_IN_STRATEGIES)),
        Field(min_length=1, max_length=20, description="Those that the player may pick from, for each kind."),
    ]
    advice: Annotated[Advice | None, Field(description="A hint for a player who is stuck.")] = None


class Detachment(NamedTuple):
    """Robots of one army that are alike, however the level gave them."""

    kind: str
    recipe: Recipe
    count: int  # type: ignore[assignment]
    cell: tuple[int, int] | None
    strategy: Strategy


class BattleLevel(Level, Mapped):
    """Armies of robots fight in rounds on a grid."""

    components = (Health, Shape, Sprite, Robot, Shoots, Touch, Solid, Cover)
    implied_prefabs = ("robot", *_USUAL_LEGEND.values())

    goal: BattleCondition | None = None
    lose: BattleCondition | None = None
    legend: Annotated[
        Mapping[Character, PrefabName],
        Default({}),
        Field(description="Terrain for characters of `map`, besides `#` wall, `~` water and `+` cover."),
    ]
    cell_size: Annotated[
        float,
        Field(ge=1, le=1000, description="The side of a cell in pixels, in which guns' ranges are given."),
    ] = 32.0
    size: Annotated[
        tuple[_Length, _Length] | None,
        Field(description="Columns and rows. Without it the map's, or 40 by 40."),
    ] = None
    armies: Annotated[
        tuple[ArmyPlan, ...],
        Default([{"name": "Red"}, {"name": "Blue"}]),
        Field(min_length=1, max_length=MAX_ARMIES, description="The sides. Their order gives no advantage."),
    ]
    starts: Annotated[
        tuple[_Area, ...],
        Field(description="Areas, dealt at random to the armies that have no `area` of their own."),
    ] = ()
    max_rounds: Annotated[
        int, Field(ge=1, le=MOST_ROUNDS, description="After this many rounds, the most total health wins.")
    ] = 1000
    budget: Annotated[Budget | None, Field(description="Lets the player raise the first army.")] = None
    stars: Annotated[
        tuple[_Share, _Share],
        Field(description="The share of its health that the winner must keep for two stars, and for three."),
    ] = (0.25, 0.5)
    form_as_written: Annotated[
        bool | Literal["later"],
        Field(
            alias="form",
            description="A form asks for the armies, robots and size: first, or `later` at a button.",
        ),
    ] = False

    @property
    def grid_size(self) -> tuple[int, int]:
        return self.size or (self.map_size if self.map else (40, 40))

    @property
    def form(self) -> bool | Literal["later"]:
        """A form that came by `extends` gives way to keys that rely on these armies and this field."""
        return (
            False
            if self.budget or self.map or self.starts or self.goal or self.lose
            else self.form_as_written
        )

    @property
    def player(self) -> str:
        """The army whose victory is the player's, or "" if they only watch."""
        return self.armies[0].name if self.budget else (self.goal and self.goal.winner) or ""

    @property
    def terrain_legend(self) -> Mapping[str, str]:
        taken = {character for army in self.armies for character in army.legend}
        usual = {character: prefab for character, prefab in _USUAL_LEGEND.items() if character not in taken}
        return usual | dict(self.legend)

    def drawn(self, legend: Mapping[str, str]) -> Iterator[tuple[int, int, str]]:
        """The column, row and prefab of each cell of the map that `legend` explains."""
        for row, characters in enumerate(self.map if legend else ()):
            yield from (
                (column, row, legend[each]) for column, each in enumerate(characters) if each in legend
            )

    def area_of(self, army: ArmyPlan) -> Area | None:
        """The ground that is the army's own. A player who is given none has the left third."""
        columns, rows = self.grid_size
        return army.area or ((0, 0, max(columns // 3, 1), rows) if self._is_bought(army) else None)

    def detachments(self, army: ArmyPlan) -> list[Detachment]:
        drawn = [
            Detachment(kind, self.prefabs[kind], 1, (column, row), army.strategy)
            for column, row, kind in self.drawn(army.legend)
        ]
        if isinstance(army.robots, tuple):
            return drawn + [
                Detachment(each.prefab, each.recipe, each.count, each.cell, each.strategy or army.strategy)
                for each in army.robots
            ]
        usual = 0 if army.legend or self._is_bought(army) else USUAL_ARMY
        count = usual if army.robots is None else army.robots
        return drawn + [Detachment("robot", self.prefabs["robot"], count, None, army.strategy)] * (count > 0)

    def _is_bought(self, army: ArmyPlan) -> bool:
        return self.budget is not None and army is self.armies[0]

    def respelt(self) -> Iterator[tuple[str, object]]:
        for key in ("goal", "lose"):
            if condition := getattr(self, key):
                yield key, _respelt(condition, [army.name for army in self.armies])

    def check_map_characters(self) -> Iterator[Finding]:
        return checks.characters(self)

    def check_size(self) -> Iterator[Finding]:
        return checks.size(self)

    def check_names(self) -> Iterator[Finding]:
        return checks.names(self)

    def check_conditions(self) -> Iterator[Finding]:
        return checks.conditions(self)

    def check_roles(self) -> Iterator[Finding]:
        return checks.roles(self)

    def check_places(self) -> Iterator[Finding]:
        return checks.places(self)

    def check_crowd(self) -> Iterator[Finding]:
        return checks.crowd(self)

    def check_budget(self) -> Iterator[Finding]:
        return checks.budget(self)

    def check_advice(self) -> Iterator[Finding]:
        return checks.advice(self)

    def check_stars(self) -> Iterator[Finding]:
        if self.stars[0] > self.stars[1]:
            yield ("stars",), "Three stars cannot need less than two. Put the smaller share first."

    def warn_form(self) -> Iterator[Finding]:
        if self.form_as_written and not self.form:
            advice = 'has "budget", "map", "starts", "goal" or "lose" does not show it. Write "form": false.'
            yield ("form",), f"The form replaces the armies and the field, so a level that {advice}"

    def warn_lonely(self) -> Iterator[Finding]:
        manned = [army for army in self.armies if self._is_bought(army) or checks.head_count(self, army)]
        if len(manned) < 2:
            yield ("armies",), "Fewer than two armies have robots, so the battle is over at once."


def _respelt(condition: BattleCondition, armies: list[str]) -> BattleCondition:
    return replace(
        condition,
        winner=condition.winner and spelt_as_in(condition.winner, armies),
        any=condition.any and tuple(_respelt(each, armies) for each in condition.any),
    )
