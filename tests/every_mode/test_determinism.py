"""Level, seed and commands fix every state, whatever else is going on."""

import gc
import json
import os
import subprocess
import sys
import weakref
from pathlib import Path

import esper
import pytest

from game import Game
from game.testing import Monkey
from tests.every_mode.samples import MODES, hashes_of, level_named, play_at_random

ELSEWHERE = """
import contextlib, io, json, sys
sys.modules["arcade"] = sys.modules["pyglet"] = None  # Importing either now raises.
import game
from game.cli import main
from tests.every_mode.samples import MODES, hashes_of

def run(mode):
    path = f"{sys.argv[1]}/{mode}.json"
    with open(path, "w", encoding="utf-8") as file:
        json.dump({"mode": mode}, file)
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.suppress(SystemExit):
        main(["run", path, "--seed", "5", "--ticks", "30", "--json"])
    return json.loads(out.getvalue())

print(json.dumps({mode: {"hashes": hashes_of(mode), "run": run(mode)} for mode in reversed(MODES)}))
"""

pytestmark = pytest.mark.parametrize("mode", MODES)


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    """What another process finds, with another hash seed, no display and no arcade."""
    bare = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
    command = [sys.executable, "-c", ELSEWHERE, tmp_path_factory.mktemp("levels")]
    root = Path(__file__).parents[2]
    seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    return json.loads(subprocess.check_output(command, env=bare | {"PYTHONHASHSEED": seed}, cwd=root))


def test_another_process_with_another_hash_seed_gets_the_same_hashes(mode, elsewhere):
    here = hashes_of(mode)
    assert len(set(here)) > 1
    assert elsewhere[mode]["hashes"] == here


def test_run_needs_neither_a_display_nor_arcade(mode, elsewhere, play):
    game = play(level_named(mode), seed=5)
    game.step(30)
    assert elsewhere[mode]["run"] == game.state()


def test_other_games_stepping_in_between_change_nothing(mode, play):
    others = [play(level_named(name), seed=9) for name in (mode, MODES[MODES.index(mode) - 1])]
    for other in others:
        other.attach(Monkey(9))
    assert hashes_of(mode, between=lambda: [other.step() for other in others]) == hashes_of(mode)


def test_looking_at_a_game_does_not_change_it(mode, play):
    watched, unwatched = play(level_named(mode)), play(level_named(mode))
    for _ in play_at_random(watched, 1, 20):
        watched.state(), watched.snapshot(), list(watched.mode.violations(watched.world))
        if watched.mode.trace:
            list(watched.mode.trace(watched))
    for _ in play_at_random(unwatched, 1, 20):
        pass
    assert watched.hash == unwatched.hash


def test_going_back_to_a_snapshot_gives_the_same_future_again(mode, play):
    game = play(level_named(mode))
    for _ in play_at_random(game, 1, 30):
        pass
    Monkey(2, rate=0.9)(game)
    snapshot = game.snapshot()
    written = json.dumps(snapshot)
    unbroken = [game.hash for _ in play_at_random(game, 3, 40)]
    game.restore(snapshot)
    assert [game.hash for _ in play_at_random(game, 3, 40)] == unbroken
    assert json.dumps(snapshot) == written


def test_closing_frees_the_world(mode):
    contexts = set(esper.list_worlds())
    with Game(level_named(mode), 1) as game:
        game.step(3)
        world = weakref.ref(game.world)
        assert len(set(esper.list_worlds()) - contexts) == 1
    assert set(esper.list_worlds()) == contexts
    assert len(game.world) == 0
    game.close()
    with pytest.raises(RuntimeError, match="closed"):
        game.step()
    del game
    gc.collect()
    assert world() is None
