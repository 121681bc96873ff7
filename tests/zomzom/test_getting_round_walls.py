"""Whatever finds paths gets round any wall, and hurts a player who stands still. Nothing jumps a bullet."""

import pytest

from components.arena.behaviour import Pathfind
from game import Game, load_level
from game.level import load_resolved

PREFABS = load_level({"mode": "zomzom"}).prefabs
BUILT_IN = [name for name, recipe in PREFABS.items() if Pathfind in recipe.parts]
MIXES = {
    "keeps-off-and-charges": {"prefab": "charger", "chase": {"distance": 200}},
    "charges-and-shoots": {"prefab": "spitter", "charges": {"rest": 0}},
    "long-fuse": {"prefab": "exploder", "fuse": {"range": 90}},
    "fast": {"prefab": "walker", "chase": {"speed": 6000}},
    "box": {"prefab": "walker", "shape": {"width": 50, "height": 30}},
}
ENEMIES = {name: {"prefab": name} for name in BUILT_IN} | MIXES


def box(left, top, right, bottom, prefab="wall", **more):
    shape = {"width": right - left, "height": bottom - top}
    return {"prefab": prefab, "position": [(left + right) / 2, (top + bottom) / 2], "shape": shape} | more


def wall_with_doors(*doors, left=290, thickness=20):
    """From the top of the arena to the bottom. A door is its top and its width."""
    ends = [0, *(end for top, width in doors for end in (top, top + width)), 400]
    spans = zip(ends[::2], ends[1::2], strict=True)
    return [box(left, top, left + thickness, bottom) for top, bottom in spans if bottom > top]


WALLS = {
    "thick": [box(280, 0, 320, 280)],
    "thin": [box(271, 0, 275, 283)],
    "cup": [box(280, 0, 300, 250), box(300, 230, 470, 250)],
    "slit-and-door": wall_with_doors((55, 10), (283, 90)),
}


def level(enemy, walls, **keys):
    return {
        "mode": "zomzom",
        "size": [600, 400],
        "player": {"health": 1000, "touch": None, "position": [250, 60]},
        "fixtures": walls,
        "stages": [{"spawn": [enemy | {"position": [400, 60]}]}],
    } | keys


def gets_hurt(loaded, seconds=40):
    with Game(loaded, 1) as game:
        for _ in range(seconds * 2):
            game.step(30)
            if game.state()["player"]["health"] < 1000:
                return True
    return False


@pytest.mark.parametrize(
    "shape", [name if name == "thin" else pytest.param(name, marks=pytest.mark.slow) for name in WALLS]
)
@pytest.mark.parametrize("name", ENEMIES)
def test_every_enemy_that_finds_paths_gets_round_a_wall(name, shape):
    # What is summoned would do the work for it.
    assert gets_hurt(load_level(level(ENEMIES[name] | {"summons": None}, WALLS[shape])))


def runner(radius, **more):
    return {"prefab": "runner", "shape": {"radius": radius}} | more


@pytest.mark.parametrize("top", [180, 183, 187.5, 193, 198])
@pytest.mark.parametrize(("radius", "thickness"), [(6, 20), (9, 4), (15, 20), (15, 4), (19, 90), (38, 20)])
def test_a_body_passes_a_nearer_gap_that_is_too_narrow_and_uses_one_that_fits(radius, thickness, top):
    doors = (top - 140, 2 * radius - 2), (top, 2 * radius + 2)
    walls = wall_with_doors(*doors, left=top + 86, thickness=thickness)
    assert gets_hurt(load_level(level(runner(radius), walls)), seconds=10)


@pytest.mark.parametrize("top", [0, 366])
def test_a_gap_at_the_edge_of_the_arena_is_a_door(top):
    assert gets_hurt(load_level(level(runner(15), wall_with_doors((top, 34)))), seconds=10)


@pytest.mark.parametrize("top", [180, 187, 193])
def test_a_gap_between_round_walls_is_a_door(top):
    trees = [{"prefab": "tree", "position": [300, y]} for y in (top - 20, top + 54)]
    assert gets_hurt(load_level(level(runner(15), wall_with_doors((top - 20, 74)) + trees)), seconds=10)


def test_a_climber_finds_the_low_part_of_a_wall():
    walls = [*wall_with_doors((280, 60)), box(290, 280, 310, 340, "sandbags")]
    assert gets_hurt(load_level(level(runner(15, climbs={}), walls)), seconds=10)


def test_a_gnawer_walks_round_a_wall_of_its_own_team():
    walls = [box(280, 0, 320, 300, "crate", team="zombies", health=10)]
    assert gets_hurt(load_level(level(runner(15), walls)), seconds=10)


def test_a_level_that_was_stored_without_an_edition_keeps_the_first():
    resolved = load_level(level({"prefab": "spitter"}, WALLS["thick"])).resolved()
    assert gets_hurt(load_resolved(resolved))
    del resolved["edition"]
    assert not gets_hurt(load_resolved(resolved), seconds=20)


@pytest.mark.parametrize("speed", [2500, 6000, 20_000])
@pytest.mark.parametrize("x", [30, 55, 80])
def test_a_fast_body_does_not_jump_a_bullet(yard, x, speed):
    zombie = {"prefab": "seek_zom", "position": [x, 360], "health": 10_000, "chase": {"speed": speed}}
    game = yard(zombie, size=[12_000, 720], player={"touch": None})
    game.click(0, 360)
    game.step(6000 * 60 // speed)
    assert game.one("seek_zom")["health"] == 9990


def test_a_fast_body_does_not_jump_the_player(yard):
    game = yard({"prefab": "zombie", "position": [90, 360], "velocity": [6000, 0]})
    game.step(8)
    assert game.player["health"] == 95


def test_a_fast_body_that_a_wall_stops_touches_nothing_behind_it(yard):
    zombie = {"prefab": "zombie", "position": [700, 360], "velocity": [12_000, 0]}
    game = yard(zombie, fixtures=[box(740, 0, 780, 720)])
    game.step(1)
    assert game.player["health"] == 100


def test_a_shooter_holds_its_fire_until_it_is_round_the_wall(yard):
    spitter = {"prefab": "spitter", "position": [1000, 360], "chase": {"speed": 10}, "shoots": {"every": 0.1}}
    game = yard(spitter, fixtures=[box(700, 100, 740, 620)])
    game.step(30)
    assert game.all("zom_bullet") == []
