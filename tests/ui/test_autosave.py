"""A game is put aside during play, so that a kill loses only its last seconds."""

import pytest

from game.profile import unfinished
from game.profile.records import Records
from game.profile.store import Store
from game.ui.play import autosave

LEVEL = "blocks/classic"


def on_disk(window):
    """What the next start would find, if the program were killed now."""
    window.screen.session.autosave.wait()
    return Store(window.app.records.path, Records, pytest.fail)


@pytest.fixture
def game(window, monkeypatch):
    monkeypatch.setattr(autosave, "EVERY_SECONDS", 0.5)
    game = window.play(LEVEL)
    window.key("LEFT", "ENTER")
    window.wait(0.6)
    return game


def test_a_game_is_on_disk_while_it_is_still_being_played(window, game):
    with unfinished.resume(on_disk(window), LEVEL).game as resumed:
        assert resumed.tick >= 30 and resumed.state()["board"] == game.state()["board"]
    window.key("ENTER", "P")
    with unfinished.resume(on_disk(window), LEVEL).game as resumed:
        assert resumed.tick == game.tick
    assert len(list((window.app.home / "unfinished").iterdir())) == 1


@pytest.mark.parametrize("keys", [["F5"], ["ENTER"] * 16])
def test_a_game_that_is_restarted_or_over_is_no_longer_offered(window, game, keys):
    assert LEVEL in on_disk(window).value.unfinished
    window.key(*keys)
    assert not on_disk(window).value.unfinished
    assert not list((window.app.home / "unfinished").iterdir())


@pytest.mark.parametrize("text", ['{"format": 99}', "{ damaged"])
def test_progress_that_cannot_be_written_is_left_alone_and_no_games_pile_up(window, game, text):
    window.screen.session.autosave.wait()
    window.app.records.path.write_text(text, encoding="utf-8")
    for _ in range(3):
        window.key("P", "P")
        window.screen.session.autosave.wait()
    assert window.app.records.path.read_text(encoding="utf-8") == text
    # The last copy that was listed, and the latest.
    assert len(list((window.app.home / "unfinished").iterdir())) == 2
