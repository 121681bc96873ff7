"""The user's replays: keeping, saving, resuming and crashes."""

import pytest
from msgspec.structs import replace

from game.files import home
from game.replay import Recorder, ReplayError, library, read_replay, verify


def test_the_last_fifty_are_kept_and_saved_ones_for_good(recorded):
    replay, _ = recorded(ticks=1)
    saved = library.save(library.keep(replace(replay, score=1000)))
    own = library.folder("recent") / "0-my-own.replay"
    replay.save(own)
    for score in range(53):
        library.keep(replace(replay, score=score))
    recent = [entry.path for entry in library.entries() if entry.shelf == "recent" and entry.path != own]
    assert [read_replay(path).score for path in recent] == list(range(52, 2, -1))
    assert read_replay(saved).score == 1000
    assert own.exists()


def test_saving_twice_keeps_one_copy_and_leaves_a_file_from_elsewhere_alone(recorded, tmp_path):
    replay, _ = recorded(ticks=1)
    replay.save(tmp_path / "gift.json")
    assert library.save(tmp_path / "gift.json") == library.keep_for_good(replay)
    assert (tmp_path / "gift.json").exists()
    library.keep_for_good(replace(replay, score=7))
    assert [entry.shelf for entry in library.entries()] == ["saved", "saved"]


def test_a_title_cannot_choose_the_folder(recorded):
    path = library.keep(replace(recorded(ticks=1)[0], title="../../x\x1b:*"))
    assert path.parent == home() / "replays" / "recent"


def test_a_half_played_game_is_resumed_where_it_was_left(recorded):
    replay, hashes = recorded(ticks=90)
    recorder = library.resume(library.keep(replay))
    with recorder.game as game:
        assert (game.tick, game.hash) == (90, hashes[90])
        game.step(40)
        assert verify(recorder.replay()) is None


def test_a_game_that_would_come_back_changed_is_not_resumed(recorded):
    with pytest.raises(ReplayError, match="cannot be resumed"):
        library.resume(library.keep(replace(recorded(ticks=90)[0], seed=99)))


def test_a_crash_saves_the_replay_and_says_where(play, faulty_rule):
    game = play({"mode": "blocks"})
    recorder = Recorder(game)
    with pytest.raises(ZeroDivisionError) as crash:
        game.step(200)
    words = library.keep_crash(recorder, crash.value)
    (entry,) = library.entries()
    assert entry.shelf == "crashes"
    assert str(entry.path) in words
    assert verify(read_replay(entry.path)).crashed


def test_a_crash_that_cannot_be_saved_says_so_and_hides_nothing(play):
    (home() / "replays").write_text("in the way", encoding="utf-8")
    assert "could not be saved" in library.keep_crash(Recorder(play({"mode": "blocks"})), KeyError())
