"""Lets a corrected rule keep its old behaviour for the games that were recorded with it."""

from components.core.edition import Edition
from systems.core.world import World

_FIRST = Edition()


def since_edition(world: World, number: int) -> bool:
    """Whether the corrections that this edition brought apply."""
    return world.constant(Edition, _FIRST).number >= number
