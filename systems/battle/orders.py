"""The orders of one round, while they are being chosen."""

from typing import NamedTuple

from systems.core.storage.table import Ints


class Orders(NamedTuple):
    """The fields of `Robot` that hold its order, for each place in the picture."""

    order: Ints
    across: Ints
    down: Ints
