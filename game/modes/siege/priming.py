"""With single blocks for sale, the bot can lay a line for each wave, even by night."""

from components import Health
from components.arena.roles import Enemy
from components.siege.play import Daylight, Stores
from components.siege.workshop import BLOCK, Workshop
from components.well.well import Square
from game.modes.siege.forecast import coming
from game.modes.siege.placements import PiecePlan, plans_over
from game.modes.siege.planning import completing_plan, line_to_blast
from game.modes.siege.spending import Order
from systems import World
from systems.siege.survey import Survey, WallLine, survey_of

# A line is laid for a wave of at least this many.
_CROWD = 12
# Enemy health in reach that is always worth a line.
_WORTH_A_LINE = 1200
# In missing cells: the cost of each step that a line lies inside the outer wall.
_DEPTH_COST = 5


def finishing_move(world: World, seat: int = 0) -> PiecePlan | Order | None:
    """Sets off the line that is worth it: with a piece, or else with blocks."""
    price, pieces = world.constant(Workshop).block or 0, world.single(Stores).pieces

    def move(line: WallLine) -> PiecePlan | Order | None:
        affordable = len(line.missing) <= 2 and price * len(line.missing) <= pieces
        return completing_plan(world, line, seat) or (Order(BLOCK, line.missing[:1]) if affordable else None)

    # It keeps the line for a crowd, unless few are left.
    worth = min(sum(_healths(world)) / 3, _WORTH_A_LINE)
    line = line_to_blast(world, move, worth, seat=seat)
    return move(line) if line else None


def _healths(world: World) -> list[int]:
    return [round(min(health, 120)) for health in world.columns(Enemy, Health)[Health].current.tolist()]


def priming_move(world: World, seat: int = 0) -> PiecePlan | Order | None:
    """Fills the line that faces the next crowd, until one more move would complete it."""
    survey, price = survey_of(world, seat), world.constant(Workshop).block or 0
    if world.single(Stores).pieces <= 2 * price:
        return None
    by_day = bool(world.query(Daylight))
    sources = [area for area, count in coming(world) if count >= _CROWD]
    for left, top, width, height in sources[: 1 if by_day else 2]:
        line = _facing(survey, survey.well.cell_at(left + width / 2, top + height / 2), 0 if by_day else 2)
        if line is None or len(line.missing) == 1:
            continue
        plans = [
            plan for plan in plans_over(world, line.missing, seat) if not survey.completed_by(plan.cells)
        ]
        if plans:
            return min(plans, key=lambda plan: _cost(survey, line, plan))
        if safe := [cell for cell in line.missing if not survey.completed_by([cell])]:
            return Order(BLOCK, (safe[0],))
    return None


def _cost(survey: Survey, line: WallLine, plan: PiecePlan) -> float:
    left = [cell for cell in line.missing if cell not in plan.cells]
    runs = sum((x - 1, y) not in left and (x, y - 1) not in left for x, y in left)
    return len(left) + runs + 0.6 * len(plan.cells & survey.enclosed)


def _facing(survey: Survey, source: Square, inward: int) -> WallLine | None:
    """The easiest line to fill on this cell's side, up to `inward` cells inside the enclosed ground."""
    (x, y), held = source, survey.enclosed | survey.cores
    axis = int(abs(2 * y - survey.well.height) > abs(2 * x - survey.well.width))
    sign = 1 if source[axis] > 0 else -1
    front = max((sign * cell[axis] for cell in held), default=0)
    lines = [
        (len(line.missing) + _DEPTH_COST * max(front + 1 - depth, 0), depth, line)
        for line in survey.lines
        if line.cells[0][axis] == line.cells[-1][axis]
        and (depth := sign * line.cells[0][axis]) > front - inward
    ]
    return min(lines)[2] if lines else None
