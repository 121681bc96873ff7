"""What the bot does with the workshop: which robots it buys and where, and what it clears and mends."""

from typing import NamedTuple

from components import Health
from components.core.prefab import Prefabs
from components.siege.play import Core, Salvage, Stores
from components.siege.rules import Muster
from components.siege.workshop import (
    BLOCK,
    BUY_ACTIONS,
    DEMOLISH,
    MOVE,
    RECRUIT_TOOLS,
    UPGRADE,
    Post,
    Wielding,
    Workshop,
)
from components.well.well import Settled, Square
from game.modes.siege.placements import PiecePlan, plans_over
from game.modes.siege.rings import awkward_gaps, ring_plan
from systems import World
from systems.siege.garrisoning import squared_distance
from systems.siege.posts import post_cell, vacant_cells
from systems.siege.quotes import quote_good, quote_tool
from systems.siege.survey import survey_of

# A repair is bought when the mean health is below this share.
_WORN = 0.7
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


class Order(NamedTuple):
    """A key of the workshop, and the cells to click with its tool."""

    action: str
    cells: tuple[Square, ...] = ()


def has_room_to_grow(world: World) -> bool:
    """Whether more ground would make room for more robots."""
    muster = world.constant(Muster)
    return len(survey_of(world).enclosed) < muster.most * muster.cells_each


def demolition(world: World) -> Order | None:
    """A mino that lies wholly inside the walls only takes up room."""
    if world.constant(Workshop).demolish != 0:
        return None
    survey = survey_of(world)
    inside = survey.enclosed | survey.walls | survey.cores
    for x, y in survey.cells:
        around = {(x + dx, y + dy) for dx, dy in _AROUND}
        if (x, y) in survey.walls and around <= inside and around & survey.enclosed:
            return Order(DEMOLISH, ((x, y),))
    return None


def walling(world: World, spare: int, seat: int = 0) -> PiecePlan | Order | None:
    """A piece of a ring, or a block where none fits. A line that it would complete loses its end first."""
    if plan := ring_plan(world, spare, seat):
        return plan
    survey, gaps = survey_of(world, seat), awkward_gaps(world, spare, seat)
    if not gaps or world.constant(Workshop).block is None:
        return None
    if plans := [plan for plan in plans_over(world, gaps, seat) if not survey.completed_by(plan.cells)]:
        return max(plans, key=lambda plan: len(plan.cells.intersection(gaps)))
    lines = survey.completed_by(gaps[:1])
    tool, cell = (DEMOLISH, lines[0].cells[0]) if lines else (BLOCK, gaps[0])
    return Order(tool, (cell,)) if _offered(world, tool, cell) else None


def rescue(world: World) -> Order | None:
    """Brings in a robot that the walls have left outside."""
    enclosed = survey_of(world).enclosed
    for entity, (post,) in world.query(Post):
        here = post_cell(world, post)
        to = None if here in enclosed else _best_post(world)
        if to and not quote_tool(world, Wielding(MOVE, entity), to).refusal:
            return Order(MOVE, (here, to))
    return None


def purchase(world: World, reserve: int, *, blasts: bool) -> Order | None:
    """A repair or a new robot if one is due; or else the cheapest upgrade or improvement."""
    spare = world.single(Stores).pieces - reserve
    repairs, improvements = _goods(world, blasts=blasts)
    for choices in (repairs, _recruits(world), _upgrades(world) + improvements):
        if choices:
            cost, order = min(choices)
            if cost <= spare:
                return order
    return None


def _recruits(world: World) -> list[tuple[int, Order]]:
    """The kinds are bought in turn."""
    kinds, cell = len(world.constant(Workshop).robots), _best_post(world)
    return _offered(world, RECRUIT_TOOLS[len(world.query(Post)) % kinds], cell) if kinds and cell else []


def _upgrades(world: World) -> list[tuple[int, Order]]:
    return [
        each for _, (post,) in world.query(Post) for each in _offered(world, UPGRADE, post_cell(world, post))
    ]


def _offered(world: World, tool: str, cell: Square) -> list[tuple[int, Order]]:
    quote = quote_tool(world, Wielding(tool), cell)
    refused = quote.refusal or tool not in world.constant(Workshop).tools
    return [] if refused else [(quote.cost, Order(tool, (cell,)))]


def _best_post(world: World) -> Square | None:
    """Next to a core, from where a robot covers every wall and is not built on."""
    cores = sorted(survey_of(world).cores)
    posts = [post_cell(world, post) for _, (post,) in world.query(Post)]
    return min(
        vacant_cells(world),
        key=lambda cell: (squared_distance(cell, cores), -squared_distance(cell, posts)),
        default=None,
    )


def _goods(world: World, *, blasts: bool) -> tuple[list[tuple[int, Order]], list[tuple[int, Order]]]:
    """The repairs that are due, and the improvements, each with its price."""
    repairs: list[tuple[int, Order]] = []
    improvements: list[tuple[int, Order]] = []
    for place, good in enumerate(world.constant(Workshop).goods):
        quote, recipe = quote_good(world, place), world.constant(Prefabs)[good.prefab]
        gift = recipe.build_one(Salvage, lambda: 0.5) if Salvage in recipe.parts else Salvage()
        offer = (quote.cost, Order(BUY_ACTIONS[place]))
        if quote.refusal or (gift.blast_damage and not blasts):
            continue
        if gift.walls or gift.core:
            repairs += [offer] * _is_worn(world, Core if gift.core else Settled)
        elif quote.cost > gift.pieces:
            improvements.append(offer)
    return repairs, improvements


def _is_worn(world: World, kind: type) -> bool:
    shares = [round(100 * health.current / health.maximum) for _, (_, health) in world.query(kind, Health)]
    return sum(shares) < 100 * _WORN * len(shares)
