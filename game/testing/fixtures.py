"""The fixtures that start games and worlds, and close them."""

from collections.abc import Iterator
from contextlib import ExitStack

import pytest

import game as fivefold
from systems import World


@pytest.fixture
def play() -> Iterator[object]:
    """`play(level, seed=None)` starts an id, a path or a dict, and gives the `Game`."""
    with ExitStack() as stack:

        def start(level, seed=None):  # type: ignore[no-untyped-def]
            loaded = level if hasattr(level, "recipes") else fivefold.load_level(level)
            chosen = next(choice for choice in (seed, loaded.seed, 1) if choice is not None)
            return stack.enter_context(fivefold.Game(loaded, chosen))

        yield start


@pytest.fixture
def world() -> Iterator[World]:
    """An empty `World`, for running systems alone."""
    with World(seed=0) as empty:
        yield empty
