"""Only the prefabs that a level can spawn are part of its hash and of its resolved form."""

import json
import shutil

import pytest

from components import Position
from game import Game, load_level
from game.level import load_resolved, prefabs
from systems.arena.factory import spawn_prefab


def first_hash(level):
    with Game(level, seed=1) as game:
        return game.state()["hash"]


@pytest.mark.parametrize("mode", ["zomzom", "battle", "siege"])
def test_a_new_built_in_prefab_changes_no_level(mode, tmp_path, monkeypatch):
    before = load_level({"mode": mode})
    folder = shutil.copytree(prefabs.prefab_file(mode).parent, tmp_path / "prefabs")
    text = (folder / f"{mode}.json").read_text(encoding="utf-8")
    newcomer = f'"prefabs": {{ "newcomer": {json.dumps({"health": 7})},'
    (folder / f"{mode}.json").write_text(text.replace('"prefabs": {', newcomer, 1), encoding="utf-8")
    monkeypatch.setattr(prefabs, "prefab_file", lambda name: folder / f"{name}.json")
    after = load_level({"mode": mode})
    assert after.prefabs.keys() - before.prefabs.keys() == {"newcomer"}
    assert (after, after.resolved(), first_hash(after)) == (before, before.resolved(), first_hash(before))


def test_a_prefab_counts_however_far_away_it_is_named():
    def level(points):
        own = {
            "hen": {"health": 5, "drops": [{"prefab": "egg"}]},
            "egg": {"health": 1, "shoots": {"prefab": "shell"}},
            "shell": {"touch": {"points": points}},
            "fox": {"health": 9},
        }
        spawn = {"health": 1, "drops": [{"prefab": "hen"}]}
        return load_level({"mode": "zomzom", "prefabs": own, "stages": [{"spawn": [spawn]}]})

    assert level(1).resolved()["prefabs"].keys() & {"hen", "egg", "shell", "fox"} == {"hen", "egg", "shell"}
    assert first_hash(level(1)) == first_hash(load_resolved(level(1).resolved())) != first_hash(level(2))


def test_a_prefab_that_is_only_a_default_counts():
    assert {"rampart", "line_blast", "gold", "core"} <= load_level({"mode": "siege"}).resolved()[
        "prefabs"
    ].keys()


def test_a_test_can_still_spawn_an_unused_prefab(play):
    game = play({"mode": "zomzom"})
    assert "brute" not in game.level.resolved()["prefabs"]
    spawn_prefab(game.world, "brute", Position(50, 50))
    assert "brute" in [entity["prefab"] for entity in game.state()["entities"]]
