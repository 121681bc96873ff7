"""Enumerates the placements of the pieces in the tray."""

from collections.abc import Iterator
from typing import NamedTuple

from components.siege.rules import Tray
from components.well.well import Square
from systems import World
from systems.builder.polyominoes import poses, shape_of
from systems.siege.castles import castle_of
from systems.siege.survey import survey_of
from systems.siege.tray import dealt_in, grip_of


class PiecePlan(NamedTuple):
    """A placement: the tray slot, the number of turns, the cell under the pointer, and the cells covered."""

    slot: int
    turns: int
    grip: Square
    cells: frozenset[Square]


def plans_over(world: World, targets: tuple[Square, ...], seat: int = 0) -> Iterator[PiecePlan]:
    """Every way to lay a piece of this seat's castle over one of the targets."""
    shapes, survey = world.constant(Tray).shapes, survey_of(world, seat)
    for _, dealt in dealt_in(world, castle_of(world, seat)):
        shape = shape_of(shapes[dealt.letter], 1.0)
        held = shape.minos.index(grip_of(shape))
        for pose in poses(shapes[dealt.letter], 90.0, False):
            for left, top in dict.fromkeys((x - dx, y - dy) for x, y in targets for dx, dy in pose.cells):
                cells = [(left + dx, top + dy) for dx, dy in pose.cells]
                if survey.fits(cells):
                    yield PiecePlan(dealt.slot, pose.clicks, cells[held], frozenset(cells))
