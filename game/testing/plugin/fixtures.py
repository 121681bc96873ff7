"""The fixtures that start games and worlds, and close them."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from typing import Any, Protocol

import pytest

from game.engine import Game
from game.level import Level, LevelError, load_level
from game.testing.failure_recorder import RECORDERS, FailureRecorder
from systems import World

LevelSource = str | os.PathLike[str] | Mapping[str, Any] | Level
Choices = Mapping[str, object] | None


class Play(Protocol):
    def __call__(
        self,
        level: LevelSource,
        seed: int | None = None,
        *,
        options: Choices = None,
        players: int | None = None,
    ) -> Game: ...


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("fivefold").addoption(
        "--fivefold-seed",
        type=int,
        default=1,
        metavar="N",
        help="the seed where test and level give none (1)",
    )


@pytest.fixture
def play(request: pytest.FixtureRequest) -> Iterator[Play]:
    """`play(level, seed=None, options=None, players=None)` starts an id, a path or a dict, and closes it."""
    recorders = request.node.stash.setdefault(RECORDERS, [])
    with ExitStack() as stack:

        def start(
            level: LevelSource,
            seed: int | None = None,
            *,
            options: Choices = None,
            players: int | None = None,
        ) -> Game:
            __tracebackhide__ = True
            if options and isinstance(level, Level):
                raise TypeError("This level is loaded already. Give `options` to `load_level`.")
            try:
                loaded = level if isinstance(level, Level) else load_level(level, options=options)
            except LevelError as error:
                raise error.with_traceback(None) from None  # The fault is in the level, not in the loader.
            choices = (seed, loaded.seed, request.config.getoption("fivefold_seed"))
            game = stack.enter_context(
                Game(loaded, next(each for each in choices if each is not None), players=players)
            )
            recorders.append(FailureRecorder(game))
            return game

        yield start
        for recorder in recorders:
            recorder.dismiss()
        recorders.clear()


@pytest.fixture
def world() -> Iterator[World]:
    """An empty `World`, for running systems alone."""
    with World(seed=0) as empty:
        yield empty
