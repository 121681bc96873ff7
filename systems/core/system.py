"""The base class of systems."""

from typing import ClassVar

import esper

from systems.core.world import World


class System(esper.Processor):
    """One rule, stated by the subclass's docstring. It keeps no state: that belongs in components."""

    # For a system that only answers events: their types. A command's pass without any of them skips it.
    wakes_on: ClassVar[tuple[type, ...]] = ()
    # For one that wakes on `Press` alone: the actions that it answers, if not all.
    actions: ClassVar[tuple[str, ...]] = ()
    # Tells `World` to pass itself, whatever a subclass calls the parameter.
    _takes_world = True

    def __init__(self, world: World) -> None:
        self.world = world

    def process(self) -> None:
        raise NotImplementedError
