"""Which systems a command can wake."""

from __future__ import annotations

from collections.abc import Callable
from itertools import dropwhile
from typing import TYPE_CHECKING

from components.core.commands import Press

if TYPE_CHECKING:
    from systems.core.system import System

# A system's `process`, and the types of event that wake it.
Step = tuple[Callable[[], None], tuple[type, ...]]


class Passes(dict[type | str, list[Step]]):
    """The steps for each type of command, or for the press of each action, worked out at first use."""

    def __init__(self, systems: tuple[type[System], ...], instances: list[System]) -> None:
        self.systems = systems
        self._instances = instances

    def __missing__(self, cause: type | str) -> list[Step]:
        kind = Press if isinstance(cause, str) else cause
        every = [
            (system.process, system.wakes_on or (kind,))
            for system in self._instances
            if not (system.actions and kind is Press and cause not in system.actions)
        ]
        # No event can come before the first system that the command itself wakes.
        steps = self[cause] = list(dropwhile(lambda step: kind not in step[1], every))
        return steps
