"""Plans a ring of wall round the cores."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from components.siege.rules import Days
from components.siege.workshop import Workshop
from components.well.well import Square
from game.modes.siege.placements import PiecePlan, plans_over
from systems import World
from systems.builder.polyominoes import neighbours
from systems.siege.survey import Survey, enclosed_cells, survey_of

# Of a piece's minos, about this many land where a ring needs them.
_USEFUL_MINOS = 2.2
# Cells from a core to the ring. Where the ground grows, so does the ring.
_MARGINS, _WIDE_MARGINS = (1, 2, 3, 4), (2, 3, 4, 5)
# In enclosed cells: what a piece is worth, and what a second ring must gain.
_PRICE, _LEAST_GAIN = 4, 5
_RINGS_TRIED = 24


class _Ring(NamedTuple):
    """A rectangle, less its corners: the free cells of its sides, and those within."""

    gaps: tuple[Square, ...]
    room: frozenset[Square]
    pieces: float


def ring_plan(world: World, spare: int, seat: int = 0) -> PiecePlan | None:
    """The next piece of the best ring that `spare` pieces can close; of any ring, if a core is exposed."""
    survey = survey_of(world, seat)
    rings = _open_rings(world, seat)
    ranked = _affordable(survey, rings, spare)
    if not survey.sealed:
        ranked = ranked[: _RINGS_TRIED // 2] + sorted(rings, key=lambda ring: (ring.pieces, -len(ring.room)))
    for ring in ranked[:_RINGS_TRIED]:
        plans = [plan for plan in plans_over(world, ring.gaps, seat) if not survey.completed_by(plan.cells)]
        if frozenset().union(*(plan.cells for plan in plans)).issuperset(ring.gaps):
            return min(plans, key=lambda plan: _cost(plan, ring))
    return None if survey.sealed else _plug(world, survey, seat)


def awkward_gaps(world: World, spare: int, seat: int = 0) -> tuple[Square, ...]:
    """Where `ring_plan` has none: the gaps of the best wider ring, or of the nearest if a core is exposed."""
    survey, rings = survey_of(world, seat), _open_rings(world, seat)
    if survey.sealed:
        return next((ring.gaps for ring in _affordable(survey, rings, spare)), ())
    return min((ring.gaps for ring in rings), key=len, default=())


def _affordable(survey: Survey, rings: list[_Ring], spare: int) -> list[_Ring]:
    """Best first."""
    least = _LEAST_GAIN if survey.sealed else 0
    return sorted(
        (ring for ring in rings if ring.pieces <= spare and len(ring.room - survey.enclosed) >= least),
        key=lambda ring: _PRICE * ring.pieces - len(ring.room),
    )


def _open_rings(world: World, seat: int) -> list[_Ring]:
    survey, grows = survey_of(world, seat), any(day.widen for day in world.constant(Days).listed)
    # A ring needs no wall on enclosed ground, and a bot that can demolish would only take it down again.
    open_cells = survey.free if world.constant(Workshop).demolish is None else survey.free - survey.enclosed
    return [ring for ring in _rings(survey, open_cells, _WIDE_MARGINS if grows else _MARGINS) if ring.gaps]


def _plug(world: World, survey: Survey, seat: int) -> PiecePlan | None:
    """Where no rectangle will do, one piece may still close the walls as they are."""
    beside = tuple(
        cell for cell in survey.cells if cell in survey.free and survey.walls.intersection(neighbours(*cell))
    )
    plans = (plan for plan in plans_over(world, beside, seat) if not survey.completed_by(plan.cells))
    return next(
        (
            plan
            for plan in plans
            if survey.cores <= enclosed_cells(survey.well, (survey.free - plan.cells) | survey.cores)
        ),
        None,
    )


def _cost(plan: PiecePlan, ring: _Ring) -> float:
    left = tuple(cell for cell in ring.gaps if cell not in plan.cells)
    return len(left) + 2 * _pieces_for(left) + 0.6 * len(plan.cells & ring.room)


def _pieces_for(gaps: tuple[Square, ...]) -> float:
    """A guess: each run of gaps takes a piece, and a long one more."""
    runs = sum((x - 1, y) not in gaps and (x, y - 1) not in gaps for x, y in gaps)
    return max(len(gaps) / _USEFUL_MINOS, 0.5 * runs + len(gaps) / 3.5, runs)


def _rings(survey: Survey, open_cells: frozenset[Square], margins: tuple[int, ...]) -> Iterator[_Ring]:
    if not survey.cores:
        return
    columns, rows = zip(*survey.cores, strict=True)
    for west, east, north, south in product(margins, repeat=4):
        left, right = min(columns) - west, max(columns) + east
        top, bottom = min(rows) - north, max(rows) + south
        if survey.well.contains(left, top) and survey.well.contains(right, bottom):
            across, down = range(left + 1, right), range(top + 1, bottom)
            sides = (*product(across, (top, bottom)), *product((left, right), down))
            gaps = tuple(cell for cell in sides if cell in open_cells)
            yield _Ring(gaps, survey.free.intersection(product(across, down)), _pieces_for(gaps))
