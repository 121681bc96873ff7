"""Random commands break no rule, and the replay and any snapshot of them give the same game."""

import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from components import Position
from components.core.layer import Layer
from game import Game
from game.level import catalogue
from game.replay import Recorder, read_replay, verify
from systems.core.storage.fields import kinds_in
from tests.every_mode.samples import LEVELS, MODES, level_named, play_at_random

# A level with more entities gets only a few ticks, each of which costs as much as many.
CROWD = 2000
# The levels of a group are much alike, so one stands for all in the snapshot and the replay.
FIRST_OF_THEIR_GROUPS = {(each.mode, each.group): each.id for each in reversed(catalogue())}.values()


def assert_sound(game):
    world = game.world
    assert list(game.mode.violations(world)) == [], f"at tick {game.tick}"
    for kind in kinds_in(world):
        assert world.columns(kind).ids.tolist() == [entity for entity, _ in world.query(kind)]


def assert_survives_random_play(name, seed, ticks, folder):
    with Game(level_named(name), seed) as game, Game(level_named(name), seed + 1) as twin:
        recorder = Recorder(game)
        assert_sound(game)
        for step, _ in enumerate(play_at_random(game, seed, ticks // 2)):
            if step % 10 == 0:
                assert_sound(game)

        # The twin's indexes are built afresh, so an index that has drifted shows as another future.
        twin.restore(json.loads(json.dumps(game.snapshot(), allow_nan=False)))
        both = zip(*(play_at_random(each, seed + 2, ticks // 2) for each in (game, twin)), strict=True)
        for step, _ in enumerate(both):
            if step % 10 == 0:
                assert twin.hash == game.hash, f"at tick {game.tick}"
                assert_sound(game)
        state = game.state()
        assert twin.state() == state
        assert json.loads(json.dumps(state, allow_nan=False)) == state
        recorder.replay().save(folder / "random.replay")
    assert verify(read_replay(folder / "random.replay")) is None


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=max(3, settings().max_examples // 8), phases=[Phase.generate])
@given(seed=st.integers(0, 2**32))
def test_a_mode_survives_long_random_play(mode, seed, tmp_path_factory):
    assert_survives_random_play(mode, seed, 200, tmp_path_factory.getbasetemp())


@pytest.mark.parametrize("name", LEVELS)
def test_a_level_survives_random_play(name, tmp_path, request):
    seed = request.config.getoption("fivefold_seed")
    with Game(level_named(name), seed) as game:
        crowded = len(game.world) > CROWD
        for _ in play_at_random(game, seed, 2 if crowded else 20):
            pass
        assert_sound(game)
    if name in FIRST_OF_THEIR_GROUPS and not crowded:
        assert_survives_random_play(name, seed, 30, tmp_path)


@pytest.mark.parametrize("mode", MODES)
def test_the_mode_s_violations_notice_entities_far_away_and_all_on_one_layer(mode, play):
    game = play(level_named(mode))
    for _ in play_at_random(game, 1, 60):
        pass
    for _, (position,) in game.world.query(Position):
        position.x += 1e6
    for _, (layer,) in game.world.query(Layer):
        layer.z = 0
    assert list(game.mode.violations(game.world))
