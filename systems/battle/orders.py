"""The orders of one round, while they are being chosen."""

from typing import NamedTuple

from systems.core.storage.table import Ints


class Orders(NamedTuple):
    """The fields of `Robot` that hold its order, as arrays parallel to the `BoardState`."""

    order: Ints
    across: Ints
    down: Ints
