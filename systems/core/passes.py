"""Which systems a command can wake."""

from collections.abc import Callable
from itertools import dropwhile

import esper

from components.core.commands import Press

# A system's `process`, and the types of event that wake it.
Step = tuple[Callable[[], None], tuple[type, ...]]


class Passes(dict[type | str, list[Step]]):
    """The steps for each type of command, or for the press of each action, worked out at first use.

    A processor without `wakes_on` and `actions` (see `System`) runs for every command.
    """

    def __init__(self, systems: tuple[object, ...], instances: list[esper.Processor]) -> None:
        self.systems = systems
        self._instances = instances

    def __missing__(self, cause: type | str) -> list[Step]:
        kind = Press if isinstance(cause, str) else cause
        every = [
            (system.process, getattr(system, "wakes_on", ()) or (kind,))
            for system in self._instances
            if kind is not Press or cause in (getattr(system, "actions", ()) or (cause,))
        ]
        # No event can come before the first system that the command itself wakes.
        steps = self[cause] = list(dropwhile(lambda step: kind not in step[1], every))
        return steps
