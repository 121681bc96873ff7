"""Where the next piece should go. The bot plays these plans, and the coach shows them."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from components import Health, Position
from components.arena import Enemy
from components.body import Point
from components.siege.play import Daylight, Dealt, Stores
from components.siege.rules import Tray
from components.stages import Stages
from components.well import Square
from systems import World
from systems.builder.polyominoes import poses, shape_of
from systems.siege.daybreak import night_number
from systems.siege.survey import Line, Survey, survey_of
from systems.siege.tray import grip_of

# Of a piece's minos, about this many land where a ring needs them.
_USEFUL_MINOS = 2.2
_MARGINS = (1, 2, 3, 4)
# Pieces that are kept for the night, once the core is walled in.
_RESERVE = 2
# In cells from the line, and in health: a blast is worth its gap with this much this near.
_BLAST_REACH = 2.6
_WORTH_A_BLAST = 240.0
_NEARLY_FULL = 4


class Plan(NamedTuple):
    """A piece of the tray, turned so many times, and held over the cell `grip`."""

    slot: int
    turns: int
    grip: Square
    cells: frozenset[Square]


def next_plan(world: World, *, blasts: bool = True) -> Plan | None:
    """By night a blast that is worth it comes first. Then a ring round the cores, then a line to prime."""
    survey, pieces, by_day = survey_of(world), world.single(Stores).pieces, bool(world.query(Daylight))
    if blasts and not by_day and (plan := blast_plan(world)):
        return plan
    if not survey.sealed or (by_day and pieces > _RESERVE + 3):
        spare = pieces - _RESERVE - 1 if survey.sealed else pieces
        if plan := _ring_plan(world, survey, spare, by_day):
            return plan
    if blasts and by_day and pieces > _RESERVE:
        return _priming_plan(world, survey)
    return None


def blast_plan(world: World) -> Plan | None:
    """Completes the line with the most enemy health beside it, if that is enough."""
    survey, enemies = survey_of(world), world.columns(Enemy, Position, Health)
    well, best, most = survey.well, None, _WORTH_A_BLAST
    column = (enemies[Position].x - well.left) / well.cell_size - 0.5
    row = (enemies[Position].y - well.top) / well.cell_size - 0.5
    for line in survey.lines:
        if len(line.missing) <= _NEARLY_FULL:
            (left, top), (right, bottom) = line.cells[0], line.cells[-1]
            across, down = column - np.clip(column, left, right), row - np.clip(row, top, bottom)
            caught = enemies.where(across * across + down * down < _BLAST_REACH**2)
            worth = float(np.minimum(np.rint(caught[Health].current), _WORTH_A_BLAST / 2).sum())
            if worth >= most and (plan := completing_plan(world, line)):
                best, most = plan, worth
    return best


def completing_plan(world: World, line: Line) -> Plan | None:
    """A way for a piece now in the tray to fill this line."""
    survey = survey_of(world)
    plans = (plan for plan in _plans(world, survey, line.missing[:1]) if plan.cells.issuperset(line.missing))
    return min(plans, key=lambda plan: len(plan.cells & survey.enclosed), default=None)


def _plans(world: World, survey: Survey, targets: tuple[Square, ...]) -> Iterator[Plan]:
    """Every way to lay a piece of the tray over one of the targets."""
    shapes = world.constant(Tray).shapes
    for _, (dealt,) in world.query(Dealt):
        shape = shape_of(shapes[dealt.letter], 1.0)
        held = shape.minos.index(grip_of(shape))
        for pose in poses(shapes[dealt.letter], 90.0, False):
            for left, top in dict.fromkeys((x - dx, y - dy) for x, y in targets for dx, dy in pose.cells):
                cells = [(left + dx, top + dy) for dx, dy in pose.cells]
                if survey.fits(cells):
                    yield Plan(dealt.slot, pose.clicks, cells[held], frozenset(cells))


def _ring_plan(world: World, survey: Survey, pieces: int, by_day: bool) -> Plan | None:
    """Works on the roomiest ring that the pieces can close; by night, on the one that lacks least."""
    rings = [
        (gaps, room) for gaps, room in _rings(survey) if len(room) > len(survey.enclosed) + 4 * survey.sealed
    ]
    affordable = [ring for ring in rings if _pieces_for(ring[0]) <= pieces] if by_day else []
    if survey.sealed and not affordable:
        return None
    if affordable:
        ranked = sorted(affordable, key=lambda ring: 4 * _pieces_for(ring[0]) - len(ring[1]))
    else:
        ranked = sorted(rings, key=lambda ring: (len(ring[0]), -len(ring[1])))
    for gaps, room in ranked[:4]:
        plans = [plan for plan in _plans(world, survey, gaps) if not survey.completed_by(plan.cells)]
        if gaps and frozenset().union(*(plan.cells for plan in plans)).issuperset(gaps):
            return max(plans, key=lambda plan: _ring_worth(plan, gaps, room))
    return None


def _ring_worth(plan: Plan, gaps: tuple[Square, ...], room: frozenset[Square]) -> float:
    left = tuple(cell for cell in gaps if cell not in plan.cells)
    return -len(left) - 2 * _pieces_for(left) - 0.6 * len(plan.cells & room)


def _pieces_for(gaps: tuple[Square, ...]) -> float:
    """A guess: each run of gaps takes a piece, and a long one more."""
    runs = sum((x - 1, y) not in gaps and (x, y - 1) not in gaps for x, y in gaps)
    return max(len(gaps) / _USEFUL_MINOS, 0.5 * runs + len(gaps) / 3.5, runs)


def _rings(survey: Survey) -> Iterator[tuple[tuple[Square, ...], frozenset[Square]]]:
    """For each rectangle round the cores: the free cells of its sides, and those within."""
    if not survey.cores:
        return
    columns, rows = zip(*survey.cores, strict=True)
    for west, east, north, south in product(_MARGINS, repeat=4):
        left, right, top, bottom = (
            min(columns) - west,
            max(columns) + east,
            min(rows) - north,
            max(rows) + south,
        )
        if survey.well.contains(left, top) and survey.well.contains(right, bottom):
            across, down = range(left + 1, right), range(top + 1, bottom)
            sides = (*product(across, (top, bottom)), *product((left, right), down))
            yield (
                tuple(cell for cell in sides if cell in survey.free),
                survey.free.intersection(product(across, down)),
            )


def _priming_plan(world: World, survey: Survey) -> Plan | None:
    """Fills the fullest line that faces the coming attack, until one piece would complete it."""
    x, y = _threat(world, survey)

    def cost(line: Line) -> float:
        middle_x, middle_y = line.cells[len(line.cells) // 2]
        return 2 * len(line.missing) + abs(middle_x - x) + abs(middle_y - y)

    lines = [
        line for line in survey.lines if len(line.missing) <= 6 and survey.enclosed.isdisjoint(line.missing)
    ]
    for line in sorted(lines, key=cost)[:2]:
        if _span(line.missing) <= 2:
            continue
        plans = [
            plan
            for plan in _plans(world, survey, line.missing)
            if plan.cells.isdisjoint(survey.enclosed) and not survey.completed_by(plan.cells)
        ]
        if plans:
            return min(plans, key=lambda plan: _span(tuple(c for c in line.missing if c not in plan.cells)))
    return None


def _span(cells: tuple[Square, ...]) -> int:
    """The length of the stretch of a line from the first of these to the last."""
    return cells[-1][0] - cells[0][0] + cells[-1][1] - cells[0][1] + 1


def _threat(world: World, survey: Survey) -> Point:
    """The cell, on the ground or off it, that the coming night's largest wave starts from."""
    stage = world.constant(Stages)[night_number(world)]
    waves = [wave for wave in (*stage.opening, *stage.timed) if wave.hostile and wave.area]
    area = max(waves, key=lambda wave: wave.count * wave.times).area if waves else None
    return survey.well.cell_at(area[0] + area[2] / 2, area[1] + area[3] / 2) if area else (0, 0)
