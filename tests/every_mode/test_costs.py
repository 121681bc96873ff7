"""A level that passes `check` costs in proportion to its entities, or is refused with the limit named."""

import tracemalloc

import numpy as np
import pytest

from components import Position, Shape, Team
from components.arena.roles import Target
from game import Game, load_level
from game.level import LevelError
from systems import Collided, Collision, World
from systems.arena import factory
from systems.arena.navigation import pathfinding, wall_sliding
from systems.arena.navigation.walls import Walls
from systems.arena.waves import child_spawns, summoning
from systems.battle.terrain import Terrain
from systems.core.rng import Rng
from systems.geometry.neighbours import some_near

N = 2000
CHEQUERS = ["#." * 50, "." * 100] * 50


def arena(*spawn, **keys):
    return {"mode": "zomzom", "player": {"health": 1e9}, "stages": [{"spawn": list(spawn)}]} | keys


def many(prefab, count=N, **components):
    return {"prefab": prefab, "count": count} | components


def play(level, ticks):
    with Game(load_level(level), 1) as game:
        game.step(ticks)
        return len(game.world)


@pytest.fixture
def calls(monkeypatch):
    def watch(owner, name):
        made, real = [], getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, **keys: made.append(args) or real(*args, **keys))
        return made

    return watch


@pytest.mark.parametrize(
    "level",
    [
        arena(many("zombie", position=[99, 99]), many("zombie", team="b", position=[99, 99])),
        arena(many("zombie"), many("barrel_blast", shape={"radius": 2000})),
        arena(many("zombie"), many("barrel_blast", 1, shape={"radius": 9000}), map=CHEQUERS),
    ],
    ids=["two teams", "blasts", "cover"],
)
def test_a_pile_takes_memory_in_proportion_to_its_bodies(level):
    with Game(load_level(level), 1) as game:
        game.step(7 * (level["stages"][0]["spawn"][1]["prefab"] == "barrel_blast"))
        tracemalloc.start()
        game.step(1)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert sum(each["health"] or 0 for each in game.state()["entities"]) < N * 20
    assert peak < 100e6


@pytest.mark.parametrize("prefab", ["archer", "medic"])
def test_shooters_with_no_limit_to_their_range_each_look_at_a_few_targets(calls, prefab):
    looks = calls(Terrain, "in_sight")
    robots = [many(each, 1000, shoots={"range": 0}) for each in ("archer", prefab)]
    play({"mode": "battle", "size": [99, 99], "armies": [{"name": n, "robots": robots} for n in "ab"]}, 12)
    assert 0 < max(len(cells) for _, cells, _, _ in looks) < 20 * N


def test_bodies_with_nowhere_to_stand_take_turns_to_look(calls):
    searches = calls(wall_sliding, "nearest_open_place")
    play(arena(many("s_zom", 500), map=["#" * 21] * 10 + ["#" * 10 + "@" + "#" * 10] + ["#" * 21] * 10), 5)
    assert 0 < len(searches) <= 5 * 32


def test_no_drop_is_prepared_for_a_full_arena(calls, monkeypatch):
    monkeypatch.setattr(factory, "MAX_ENTITIES", 500)
    prepared = calls(child_spawns, "prepare")
    play(arena({"expires": 0.05, "count": 100, "drops": [many("medkit", 100)]}), 5)
    assert 0 < len(prepared) < 500


def test_solid_drops_do_not_each_rebuild_the_index_of_walls(calls):
    builds = calls(Walls, "__init__")
    assert play(arena({"expires": 0.05, "count": 10, "drops": [many("crate", 50)]}), 5) > 500
    assert len(builds) < 50


def test_summoners_share_one_count_of_their_prefab(calls):
    counts = calls(summoning, "count_of")
    assert play(arena(many("nest", 200, summons={"every": 0.05})), 3) == 200 + 24 + 3
    assert len(counts) == 1


def test_no_more_targets_come_than_the_limit():
    with Game(load_level(arena(many("generator", 40, every=0.05))), 1) as game:
        game.step(15)
        assert len(game.world.query(Target)) == 100


def test_many_teams_collide_each_pair_once():
    with World() as world:
        for number in range(130):
            world.spawn(Position(), Shape.circle(5), Team(str(number % 26)))
        world.run(Collision)
        assert len(world.events(Collided)) == len(set(world.events(Collided))) == 130 * 125 // 2


def test_the_near_targets_nearly_always_include_the_nearest():
    x, y, other_x, other_y = (Rng(seed).randoms(1000) * 5000 for seed in range(4))
    nearest = ((other_x - x[:, None]) ** 2 + (other_y - y[:, None]) ** 2).argmin(axis=1)
    assert np.mean((some_near(x, y, other_x, other_y) == nearest[:, None]).any(axis=1)) > 0.95


CHAIN = {a: {"expires": 0.05, "drops": [many(b, 100)]} for a, b in zip("abc", "bcd", strict=True)} | {"d": {}}
LONG_WALL = {"prefab": "wall", "position": [0, 0], "shape": {"width": 1e9, "height": 1}}
BOG = {"cover": {}, "shape": {"radius": 1e6}}


@pytest.mark.parametrize(
    ("level", "limit"),
    [
        (arena({"prefab": "a"}, prefabs=CHAIN), "entity limit is 100,000"),
        (arena(fixtures=[{"prefab": "tree"}] * 300), "limit is 250"),
        (arena(many("generator", 100)), "target limit is 100"),
        (arena(many("wall", position=[99, 99])), "limit is 64 deep"),
        (arena(many("wall", shape={"width": 1e5, "height": 1e5})), "limit is 64 deep"),
        (arena(many("s_zom", shape={"radius": 3000}), map=CHEQUERS), "limit is 4,000,000"),
        (arena(many("s_zom", roam={"speed": 1e6}), map=CHEQUERS), "limit is 4,000,000"),
        (arena(many("s_zom"), map=CHEQUERS, fixtures=[LONG_WALL]), "limit is 4,000,000"),
        (
            {
                "mode": "battle",
                "size": [999, 999],
                "map": ["oo"],
                "legend": {"o": "bog"},
                "prefabs": {"bog": BOG},
            },
            "is 1,000,000 cells",
        ),
    ],
)
def test_what_cannot_be_proportional_is_refused(level, limit):
    with pytest.raises(LevelError, match=limit):
        load_level(level)


def test_bodies_of_every_size_share_a_few_flow_fields(play, monkeypatch):
    built, build = [], pathfinding.flow_field
    monkeypatch.setattr(pathfinding, "flow_field", lambda *each: built.append(1) or build(*each))
    crowd = {"prefab": "walker", "count": 200, "shape": {"radius": {"between": [3, 110]}}}
    walls = [{"prefab": "wall", "count": 400}]
    play({"mode": "zomzom", "size": [2400, 2400], "fixtures": walls, "stages": [{"spawn": [crowd]}]}).step()
    assert 0 < len(built) <= 16
