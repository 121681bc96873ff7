"""Hints: a piece to place next, or the one that must go."""

from collections.abc import Sequence

from components.builder.hint import Advice, FittedPiece, Hint, HintsTaken
from components.builder.pieces import Copy, Model
from components.core.commands import Press
from components.pointer.handling import Grabbed
from components.time import ticks_in
from systems.builder.exact_cover import WORK_PER_TICK, ExactCoverSearch
from systems.builder.puzzle import puzzle_of
from systems.builder.target_coverage import Coverage, measure_coverage
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.judging import MoveMade
from systems.pointer.dragging import Dropped

THINKING_TICKS = ticks_in(30)


class HintGiven(Event):
    advice: Advice


class Hinting(System):
    """The action "hint" names a piece that is plainly wrong, or starts a search. Moves make hints stale."""

    def process(self) -> None:
        world = self.world
        asked = any(press.action == "hint" for press in world.events(Press))
        moved = bool(world.events(MoveMade)) or bool(world.events(Dropped))
        if not (asked or moved):
            return
        for _, (hint,) in world.query(Hint):
            if hint.advice == "none" and not asked:
                continue
            cover = measure_coverage(world)
            if asked and _still_stands(hint, cover):
                continue
            if asked or hint.advice == "thinking":
                self._begin(cover)
            elif not _being_followed(hint, cover):
                _show(world, Hint())

    def _begin(self, cover: Coverage) -> None:
        basis = tuple(cover.fitted)
        if wrong := cover.misfits or (cover.spares if cover.covered == cover.area else []):
            _give(self.world, Hint("remove", entity=wrong[-1], basis=basis))
        elif cover.covered < cover.area:
            _show(self.world, Hint("thinking", basis=basis, ticks_left=THINKING_TICKS))


class HintSearch(System):
    """The search for a hint does a fixed amount of work each tick, and gives up after a time limit."""

    def process(self) -> None:
        for _, (hint,) in self.world.query(Hint):
            if hint.advice == "thinking" and (answer := self._think(hint)):
                _give(self.world, answer)

    def _think(self, hint: Hint) -> Hint | None:
        puzzle, work = puzzle_of(self.world), WORK_PER_TICK
        while work > 0:
            kept, blamed = _attempt(hint.basis, hint.attempt)
            used = [piece.name for piece in kept]
            covered = [cell for piece in kept for cell in piece.cells]
            search = ExactCoverSearch(
                puzzle, puzzle.target ^ puzzle.mask_of(covered), puzzle.left_after(used), hint.trail
            )
            found = search.advance(work)
            if found and blamed:
                return Hint("remove", entity=blamed.entity, basis=hint.basis)
            if found:
                [(name, cells)] = puzzle.pieces_of(search.placements[:1], used)
                return Hint("place", name, cells, basis=hint.basis)
            if found is False and not kept:
                return Hint("impossible", basis=hint.basis)
            hint.attempt += found is False
            work -= search.work_done + len(covered)
        hint.ticks_left -= 1
        return None if hint.ticks_left else Hint("unknown", basis=hint.basis)


def _attempt(pieces: Sequence[FittedPiece], number: int) -> tuple[list[FittedPiece], FittedPiece | None]:
    """The pieces to keep, and the one that must go if this attempt is the first to find a tiling.

    All are kept; then all but one, newest first; then, if several are to blame, ever fewer of the oldest.
    """
    if number == 0:
        return list(pieces), None
    if number <= len(pieces):
        place = len(pieces) - number
        return [*pieces[:place], *pieces[place + 1 :]], pieces[place]
    place = 2 * len(pieces) - number - 1
    return list(pieces[:place]), pieces[place]


def source_of(world: World, name: str) -> int:
    """Where a hinted piece is to come from: a copy that lies idle, or else its model."""
    cover = measure_coverage(world)
    held = [entity for entity, _ in world.query(Grabbed)]
    idle = [entity for entity in held + cover.misfits + cover.spares if world.get(entity, Copy).name == name]
    return idle[0] if idle else next(entity for entity, (model,) in world.query(Model) if model.name == name)


def _still_stands(hint: Hint, cover: Coverage) -> bool:
    """Whether asking again would give the same hint. If so, it is not counted as another."""
    if hint.advice in ("none", "unknown") or (hint.advice == "place" and cover.misfits):
        return False
    return tuple(cover.fitted) == hint.basis


def _being_followed(hint: Hint, cover: Coverage) -> bool:
    """A place stays marked while one piece of its kind is being turned and moved toward it."""
    added = [piece for piece in cover.fitted if piece not in hint.basis]
    if hint.advice != "place" or len(cover.fitted) - len(added) < len(hint.basis) or len(added) > 1:
        return False
    return all(piece.name == hint.name and piece.cells != hint.cells for piece in added)


def _show(world: World, hint: Hint) -> None:
    world.add(world.query(Hint)[0][0], hint)


def _give(world: World, hint: Hint) -> None:
    _show(world, hint)
    world.single(HintsTaken).count += hint.advice in ("place", "remove")
    world.emit(HintGiven(hint.advice))
