"""Playing a replay: verifying, seeking, taking over, and meeting a crash again."""

import pytest
from msgspec.structs import replace

from components.core.commands import Controls
from game.replay import Playback, Recorder, ReplayError, playback, verify


def test_verify_names_the_first_checkpoint_that_differs(recorded):
    replay, _ = recorded()
    assert verify(replay) is None
    extra = [(130, ["release", "hard_drop", 0]), (130, ["press", "hard_drop", 0])]
    divergence = verify(replace(replay, commands=sorted(replay.commands + extra, key=lambda each: each[0])))
    assert (divergence.tick, divergence.agreed) == (180, 120)
    assert "checkpoint at tick 180 differs" in str(divergence)
    assert "rules" not in str(divergence)


def test_the_last_tick_is_always_checked(recorded):
    replay, _ = recorded(ticks=70)
    assert verify(replace(replay, commands=[*replay.commands, (69, ["move", 1, 2, 0])])).tick == 70


def test_an_older_revision_opens_and_is_blamed_only_if_play_differs(recorded):
    replay, _ = recorded(ticks=70)
    older = replace(replay, revision=replay.revision - 1)
    assert verify(older) is None
    with Playback(replace(older, seed=older.seed + 1)) as shown:
        shown.seek(70)
        assert shown.game.tick == 70
        assert "The rules of Blocks have changed" in str(shown.divergence)


def test_a_command_that_no_longer_exists_is_named(recorded):
    replay, _ = recorded(ticks=70)
    assert "no action 'teleport'" in str(verify(replace(replay, commands=[(0, ["press", "teleport", 0])])))


def test_a_level_that_does_not_load_is_named(recorded):
    with pytest.raises(ReplayError, match="level in this replay cannot be loaded"):
        Playback(replace(recorded(ticks=1)[0], level={"mode": "chess"}))


def test_a_game_that_ends_before_its_recording_stops_there(recorded):
    replay, _ = recorded()
    shorter = replace(
        replay, level=replay.level | {"lose": {"seconds": 1}}, checkpoints=replay.checkpoints[-1:]
    )
    assert "The game ends at tick 60" in str(verify(shorter))


def test_seeking_either_way_gives_the_state_that_was_played(recorded, monkeypatch):
    monkeypatch.setattr(playback, "_KEYFRAME_TICKS", 20)
    monkeypatch.setattr(playback, "_MOST_KEYFRAMES", 4)
    replay, hashes = recorded()
    with Playback(replay) as shown:
        for tick in (250, 249, 0, 161, 160, 159, 300, 37, 290):
            assert shown.seek(tick)
            assert (shown.game.tick, shown.game.hash) == (tick, hashes[tick])
        assert shown.seek(10_000) and shown.finished
        assert shown.seek(-5) and shown.game.tick == 0
        assert not shown.seek(15, most_steps=10) and shown.game.tick == 10
        assert shown.divergence is None


def test_a_game_taken_over_after_seeking_has_a_replay_from_the_very_start(recorded):
    replay, hashes = recorded()
    with Playback(replay) as shown:
        shown.seek(300)
        shown.seek(150)
        recorder = shown.take_over()
    with recorder.game as game:
        assert game.hash == hashes[150]
        game.tap("hard_drop")
        game.step(70)
        assert game.hash != hashes[220]
        branch = recorder.replay()
    assert (branch.origin, branch.ticks) == (None, 220)
    assert branch.checkpoints[:3] == replay.checkpoints[:3]
    assert verify(branch) is None


def test_taking_over_lets_go_of_the_recorded_player_s_keys(play):
    game = play({"mode": "blocks"})
    recorder = Recorder(game)
    game.press("left")
    game.step(5)
    with Playback(recorder.replay()) as shown:
        shown.seek(3)
        with shown.take_over().game as taken:
            assert taken.world.single(Controls).players[0].actions == ["left"]
            taken.step()
            assert taken.world.single(Controls).players[0].actions == []


def test_a_game_restored_from_a_snapshot_is_recorded_from_there(play):
    game = play({"mode": "blocks"})
    recorder = Recorder(game)
    game.step(70)
    game.tap("left")
    snapshot = game.snapshot()
    game.tap("hard_drop")
    game.step(100)
    game.restore(snapshot)
    game.step(80)
    with Playback(recorder.replay()) as shown:
        assert shown.first_tick == 70
        shown.seek(150)
        assert (shown.game.hash, shown.divergence) == (game.hash, None)


def test_a_crash_can_be_watched_up_to_its_tick_and_passes_once_mended(play, faulty_rule):
    game = play({"mode": "blocks"})
    recorder = Recorder(game)
    game.step(100)
    before = game.hash
    with pytest.raises(ZeroDivisionError) as crash:
        game.step()
    replay = recorder.replay(cut_short_by=crash.value)
    with Playback(replay) as shown:
        shown.seek(replay.ticks)
        assert "crashes in tick 100: ZeroDivisionError('a faulty rule')" in str(shown.divergence)
        assert (shown.finished, shown.game.hash) == (True, before)
    faulty_rule.undo()
    assert verify(replay) is None
