"""Stored replays of every mode play as they were recorded, on every system and in every later release."""

import gzip
import json

import pytest

from game.registry import mode_named, mode_names
from game.replay import Playback, read_replay
from tests.replays.record import STORED

RECORD = "python -m tests.replays.record"


@pytest.mark.parametrize("path", sorted(STORED.glob("*.replay")), ids=lambda path: path.stem)
def test_a_stored_replay_plays_the_same_or_says_that_the_rules_have_changed(path):
    replay = read_replay(path)
    with Playback(replay, seekable=False) as playback:
        playback.seek(replay.ticks)
        divergence = playback.divergence
    if replay.revision == mode_named(replay.mode).revision:
        advice = f"If a rule was meant to change, raise the mode's revision and run: {RECORD} {replay.mode}"
        assert divergence is None, f"{divergence} {advice}"
    elif divergence is not None:
        assert not divergence.crashed
        assert "have changed" in str(divergence)


@pytest.mark.parametrize("path", sorted(STORED.glob("*.snapshot")), ids=lambda path: path.stem)
def test_a_stored_snapshot_opens_whole(path):
    snapshot, replay = (
        json.loads(gzip.decompress(path.read_bytes())),
        read_replay(path.with_suffix(".replay")),
    )
    with Playback(replay) as opened, Playback(replay) as played:
        opened.game.restore(snapshot)
        assert json.loads(json.dumps(opened.game.snapshot()["world"])) == snapshot["world"]
        if replay.revision == mode_named(replay.mode).revision:
            played.seek(opened.game.tick)
            assert opened.game.state() == played.game.state()


@pytest.mark.parametrize("mode", mode_names())
def test_the_mode_s_present_revision_has_a_stored_replay_with_commands(mode):
    paths = STORED.glob(f"{mode}-revision-{mode_named(mode).revision}-*.replay")
    assert any(read_replay(path).commands for path in paths), f"Record some with: {RECORD} {mode}"
