"""The fixtures that need a window. A test that uses one counts as marked `window`."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pytest

from game.engine import Game
from game.testing.failure_recorder import RECORDERS, FailureRecorder

# `game.ui` is imported inside the fixtures, so that a run with no window test never loads arcade.
if TYPE_CHECKING:
    from PIL.Image import Image

    from game.ui.harness import Harness


class Screenshot(Protocol):
    def __call__(self, game: Game, path: str | Path | None = None, size: tuple[int, int] = ...) -> Image: ...


def pytest_itemcollected(item: pytest.Item) -> None:
    if "_fivefold_window" in getattr(item, "fixturenames", ()):
        item.add_marker("window")


@pytest.fixture(scope="module")
def _fivefold_window(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Harness]:
    """One window for a file of tests, since opening it takes longer than most of them."""
    from game.ui.harness import Harness

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FIVEFOLD_HOME", str(tmp_path_factory.mktemp("fivefold-home")))
        try:
            harness = Harness()
        except SystemExit:
            pytest.fail("The window could not be opened; the captured stderr says why.", pytrace=False)
    with harness:
        yield harness


@pytest.fixture
def window(
    _fivefold_window: Harness,
    request: pytest.FixtureRequest,
    tmp_path_factory: pytest.TempPathFactory,
    monkeypatch: pytest.MonkeyPatch,
) -> Iterator[Harness]:
    """The real window, with default settings and a home folder of its own, driven a frame at a time."""
    harness, play = _fivefold_window, _fivefold_window.play
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path_factory.mktemp("fivefold-home")))
    recorders = request.node.stash.setdefault(RECORDERS, [])

    def play_recorded(*arguments: Any, **options: Any) -> Game:
        game = play(*arguments, **options)
        recorders.append(FailureRecorder(game))
        return game

    monkeypatch.setattr(harness, "play", play_recorded)
    harness.reset()
    yield harness
    for recorder in recorders:
        recorder.dismiss()
    # Closing a screen saves its game, which must happen while the home folder is still this test's.
    harness.reset()


@pytest.fixture
def screenshot(window: Harness) -> Screenshot:
    """`screenshot(game, path=None, size=(1280, 720))` draws a game as it stands, and gives a Pillow image."""
    from game.ui.pictures import picture_of
    from game.ui.play.presenter import Presenter

    def take(game: Game, path: str | Path | None = None, size: tuple[int, int] = (1280, 720)) -> Image:
        presenter = Presenter(window.app, game)
        try:
            image = picture_of(window.app, presenter, size)
        finally:
            presenter.view.close()
        if path is not None:
            image.save(path)
        return image

    return take
