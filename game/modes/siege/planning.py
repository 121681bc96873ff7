"""Where the next piece should go. The bot plays these plans, and the coach shows them."""

from collections.abc import Callable

import numpy as np

from components import Health
from components.siege.play import Daylight
from components.well.well import Square
from game.modes.siege.forecast import tonight
from game.modes.siege.placements import PiecePlan, plans_over
from game.modes.siege.rings import ring_plan
from systems import World
from systems.siege.blast_reach import blast_reach, enemies_near
from systems.siege.castles import stores_of
from systems.siege.survey import WallLine, survey_of
from systems.well.pile import pile_of

# Pieces that are kept for the night, once the cores are walled in.
_RESERVE = 2
# A blast is worth the breach with this much enemy health in reach. One enemy counts for at most half.
_WORTH_A_BLAST = 240.0
# The blast waits until this share of the crowd is in reach, or a mino is down to this share of its health.
_ARRIVED, _CRUMBLING = 0.6, 0.45
_ONE_PIECE = 4
_TO_MEND_A_LINE = 5
_WORTH_PRIMING = 6


def building_plan(world: World, seat: int = 0, *, primes: bool = True) -> PiecePlan | None:
    """A ring round the cores comes first; then, by day, a line to prime, and then more ground."""
    sealed, pieces = survey_of(world, seat).sealed, stores_of(world, seat).pieces
    by_day = bool(world.query(Daylight))
    if not sealed:
        return ring_plan(world, pieces * by_day, seat)
    if not by_day or pieces <= _RESERVE:
        return None
    return (_priming_plan(world, seat) if primes else None) or ring_plan(world, pieces - _RESERVE, seat)


def blast_plan(world: World, seat: int = 0) -> PiecePlan | None:
    line = line_to_blast(world, lambda line: completing_plan(world, line, seat), seat=seat)
    return completing_plan(world, line, seat) if line else None


def attack_plan(world: World, seat: int) -> PiecePlan | None:
    """Between rivals: any line, by day, while enough pieces are left to mend the hole."""
    if not world.query(Daylight) or stores_of(world, seat).pieces < _TO_MEND_A_LINE:
        return None
    lines = (line for line in survey_of(world, seat).lines if len(line.missing) <= _ONE_PIECE)
    return next(filter(None, (completing_plan(world, line, seat) for line in lines)), None)


def line_to_blast(
    world: World, can_fill: Callable[[WallLine], object], least: float = 0.0, seat: int = 0
) -> WallLine | None:
    """The line with the most enemy health beside it, if that is enough and the moment has come."""
    reach, best, most = blast_reach(world), None, max(least, _WORTH_A_BLAST)
    for line in survey_of(world, seat).lines:
        if len(line.missing) <= _ONE_PIECE:
            caught = enemies_near(world, line, reach, seat)
            worth = float(np.minimum(np.rint(caught[Health].current), _WORTH_A_BLAST / 2).sum())
            arrived = len(caught) >= _ARRIVED * len(enemies_near(world, line, 2.5 * reach, seat))
            if worth >= most and (arrived or _crumbles(world, line, seat)) and can_fill(line):
                best, most = line, worth
    return best


def completing_plan(world: World, line: WallLine, seat: int = 0) -> PiecePlan | None:
    """A way for a piece now in the tray to fill this line."""
    plans = (
        plan for plan in plans_over(world, line.missing[:1], seat) if plan.cells.issuperset(line.missing)
    )
    return min(plans, key=lambda plan: len(plan.cells & survey_of(world, seat).enclosed), default=None)


def _crumbles(world: World, line: WallLine, seat: int) -> bool:
    survey = survey_of(world, seat)
    minos = pile_of(world, survey.entity).minos_at(cell for cell in line.cells if cell in survey.walls)
    health = world.crowd(minos)[Health]
    return bool((health.current < _CRUMBLING * health.maximum).any())


def _priming_plan(world: World, seat: int) -> PiecePlan | None:
    """Fills the fullest lines that face the coming attack, until one piece would complete each."""
    survey, (x, y) = survey_of(world, seat), _threat(world, seat)

    def cost(line: WallLine) -> float:
        middle_x, middle_y = line.cells[len(line.cells) // 2]
        return 2 * len(line.missing) + abs(middle_x - x) + abs(middle_y - y)

    lines = [line for line in survey.lines if len(line.missing) <= _WORTH_PRIMING]
    for line in sorted((line for line in lines if survey.enclosed.isdisjoint(line.missing)), key=cost)[:2]:
        plans = [
            plan
            for plan in (plans_over(world, line.missing, seat) if _span(line.missing) > 2 else ())
            if plan.cells.isdisjoint(survey.enclosed) and not survey.completed_by(plan.cells)
        ]
        if plans:
            return min(plans, key=lambda plan: _span(tuple(c for c in line.missing if c not in plan.cells)))
    return None


def _span(cells: tuple[Square, ...]) -> int:
    """The length of the stretch of a line from the first of these to the last."""
    return cells[-1][0] - cells[0][0] + cells[-1][1] - cells[0][1] + 1


def _threat(world: World, seat: int) -> Square:
    """The cell, on the ground or off it, that the coming night's largest wave starts from."""
    placed = [(count, wave.area) for wave, count in tonight(world, seat) if wave.area]
    area = max(placed)[1] if placed else None
    return (
        survey_of(world, seat).well.cell_at(area[0] + area[2] / 2, area[1] + area[3] / 2) if area else (0, 0)
    )
