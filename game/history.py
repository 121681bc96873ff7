"""Unlimited undo and redo, for every mode that asks for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from typing import Any

from components.declare import declaration
from systems import World
from systems.core.event import Event
from systems.core.storage.digest import digest
from systems.core.storage.fields import kinds_in
from systems.core.storage.pages import Pager
from systems.core.storage.snapshot import Snapshot, restore_snapshot, take_snapshot


class Rewound(Event):
    """The engine has carried out "undo", "redo" or "restart"."""

    action: str


class History:
    """The state at the start and after each move, and the place among them."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._pager = Pager(world)
        self._states: list[tuple[Snapshot, str]] = []
        self._place = -1

    def copy(self) -> "History":
        twin = copy(self)
        twin._states = self._states[:]
        return twin

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._states) - 1

    def record(self, *, amend: bool = False) -> None:
        """Keeps the present state, in place of any that could be redone. `amend` replaces the last too."""
        if amend and self.can_undo:
            self._place -= 1
        del self._states[self._place + 1 :]
        last = self._states[-1][0] if self._states else None
        self._states.append((take_snapshot(self._world, last, self._pager), digest(self._world)))
        self._place += 1

    def undo(self) -> None:
        self._go_to(self._place - 1)

    def redo(self) -> None:
        self._go_to(self._place + 1)

    def restart(self) -> None:
        """Goes to the start as one more move, so that undo takes it back."""
        if self.can_undo and self._states[self._place][1] != self._states[0][1]:
            self._states[self._place + 1 :] = [self._states[0]]
            self._place += 1
        self._go_to(self._place)

    def _go_to(self, place: int) -> None:
        with keeping_the_present(self._world):
            restore_snapshot(self._world, self._states[place][0], self._pager)
        self._place = place

    def verify(self) -> None:
        """Raises `ValueError` unless each state is as it was recorded. For a history read from a file."""
        if not self._states:
            return
        present = take_snapshot(self._world)
        for snapshot, state_digest in self._states:
            restore_snapshot(self._world, snapshot, self._pager)
            if digest(self._world) != state_digest:
                raise ValueError("A position in the undo history is not the one that was recorded.")
        restore_snapshot(self._world, present, self._pager)

    def fingerprint(self) -> str:
        """What undo and redo can lead to, for the game's hash."""
        return f"{self._place} {' '.join(state_digest for _, state_digest in self._states)}"

    def to_data(self) -> dict[str, Any]:
        return {"place": self._place, "states": [list(state) for state in self._states]}

    @classmethod
    def from_data(cls, world: World, data: dict[str, Any]) -> "History":
        history = cls(world)
        history._states = [(snapshot, state_digest) for snapshot, state_digest in data["states"]]
        history._place = int(data["place"])
        well_typed = all(type(state) is dict and type(text) is str for state, text in history._states)
        in_range = 0 <= history._place < len(history._states) if history._states else history._place == -1
        if not (well_typed and in_range and history.fingerprint().isascii()):
            raise ValueError("The undo history is not one that a game makes.")
        return history


@contextmanager
def keeping_the_present(world: World) -> Iterator[None]:
    """While the world goes back to an earlier state, the tick and what `survives_undo` stay as they are."""
    tick = world.tick
    kept: list[tuple[int, Any]] = [
        (entity, copy(world.get(entity, kind)))
        for kind in kinds_in(world)
        if declaration(kind).survives_undo
        for entity in world.columns(kind).ids.tolist()
    ]
    yield
    world.tick = tick
    for entity, component in kept:
        if entity in world:
            world.add(entity, component)
