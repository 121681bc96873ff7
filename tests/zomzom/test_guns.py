"""Guns, bullets, and the player's other means."""

from math import dist

import pytest

from components import Position, Velocity
from components.arena.combat import Shoots
from components.arena.player import Perks
from systems import Shooting
from systems.shooting import Fired

SURVIVOR = {"prefab": "survivor"}
HERE = [640, 360]


def dummy(x, y=360, **more):
    return {"prefab": "zombie", "position": [x, y], "health": 100} | more


def healths(game):
    return [zombie["health"] for zombie in game.all("zombie")]


@pytest.fixture
def armed(yard):
    def start(gun, *spawn, **keys):
        game = yard({"prefab": gun, "position": HERE}, *spawn, player=SURVIVOR, **keys)
        game.step()
        return game

    return start


def test_a_very_fast_bullet_hurts_only_the_first_small_zombie_on_its_path(yard):
    small = {"shape": {"radius": 1}}
    game = yard(dummy(1100, **small), dummy(900, **small), prefabs={"bullet": {"bullet": {"speed": 60_000}}})
    game.click(1200, 360)
    game.step()
    assert healths(game) == [100, 90]


def test_a_bullet_that_lands_in_a_heap_hurts_one(yard):
    game = yard(dummy(700, count=200))
    game.click(700, 360)
    game.step(10)
    assert sorted(healths(game))[:2] == [90, 100]


def test_a_piercing_bullet_hurts_each_once_until_it_is_spent(yard):
    row = [dummy(x) for x in (700, 710, 800, 900)]
    game = yard(*row, prefabs={"bullet": {"bullet": {"pierce": 2}}})
    game.click(700, 360)
    game.step(40)
    assert healths(game) == [90, 90, 90, 100]


def test_the_shotgun_fans_out_and_falls_short(armed):
    game = armed("shotgun", dummy(1200))
    game.click(1200, 360)
    game.step(10)
    across = [pellet["y"] - 360 for pellet in game.all("pellet")]
    assert len(across) == 7
    assert min(across) < -20 < 20 < max(across)
    game.step(30)
    assert (game.all("pellet"), healths(game)) == ([], [100])


def test_the_railgun_goes_through_a_whole_line(armed):
    game = armed("railgun", *(dummy(x) for x in range(700, 1200, 100)))
    game.click(1200, 360)
    game.step(20)
    assert healths(game) == [45] * 5


def test_a_rocket_hurts_all_near_where_it_hits_but_not_the_player(armed):
    game = armed("launcher", dummy(710), dummy(710, 430), dummy(710, 600))
    game.click(710, 360)
    game.step(20)
    assert (healths(game), game.player["health"]) == ([40, 55, 100], 100)


@pytest.mark.parametrize("wall", [[], [{"prefab": "wall", "position": [900, 360]}]])
def test_an_orb_bounces_off_walls_and_edges(armed, wall):
    game = armed("bouncer", dummy(500), *wall)
    game.click(900, 360)
    game.step(150)
    assert healths(game)[0] <= 86


def test_flames_burn_through_what_is_near_and_reach_nothing_far(armed):
    game = armed("flamer", dummy(700), dummy(740), dummy(1000))
    game.move(1000, 360)
    game.button_down()
    game.step(50)
    near, behind, far = healths(game)
    assert max(near, behind) < 70
    assert far == 100


def test_holding_fires_at_the_guns_pace_and_uses_ammunition(armed):
    game = armed("machine_gun")
    game.move(0, 0)
    game.button_down()
    game.step(60)
    assert (len(game.events_of(Fired)), game.player["ammo"]) == (15, 205)


def test_an_empty_gun_gives_way_to_the_next_until_ammunition_is_found(armed):
    box = {"prefab": "ammo_box", "position": [740, 360], "ammo": 1}
    game = armed("railgun", box, prefabs={"railgun": {"gun": {"ammo": 1}}})
    game.click(0, 0)
    game.tap("next_gun")
    game.step()
    assert game.player["gun"] == "Pistol"
    game.press("right")
    game.step(30)
    game.tap("next_gun")
    game.step()
    assert (game.player["gun"], game.player["ammo"], game.all("ammo_box")) == ("Railgun", 1, [])


def test_keys_alone_and_twin_sticks_aim_and_fire(yard):
    game = yard()
    game.tap("aim_up")
    game.step(15)
    assert game.part("bullet", Velocity) == Velocity(0, -600)
    game.axis("aim", -0.6, 0.8)
    game.axis("move", 0.5, 0)
    game.step(60)
    assert [(shot.dx, shot.dy) for shot in game.events_of(Fired)] == [pytest.approx((-0.6, 0.8))] * 5
    assert game.player["x"] == pytest.approx(640 + 120)


def test_a_dash_crosses_danger_unhurt_and_must_recover(yard):
    game = yard(dummy(700), player=SURVIVOR)
    game.press("right")
    game.tap("dash")
    game.step(11)
    assert (game.player["x"], game.player["health"]) == (640 + 143, 100)
    game.click(0, 0, button="right")
    game.step(10)
    assert game.player["x"] == 640 + 143 + 40


def test_safety_lets_one_blow_of_many_land_and_then_none_for_a_moment(yard):
    crowd = dummy(640, count=5, touch={"every": 0.1}), dummy(640, touch={"health": -9, "every": 0.1})
    game = yard(*crowd, player={"safety": 0.5})
    game.step(30)
    assert game.player["health"] == 91
    game.step()
    assert game.player["health"] == 82


def test_a_hit_throws_back_only_what_has_knockback_and_it_comes_to_rest(yard):
    game = yard(dummy(740, knockback={}), dummy(540))
    game.click(740, 360)
    game.click(540, 360)
    game.step(50)
    thrown, steady = game.all("zombie")
    assert 755 < thrown["x"] < 770
    assert (thrown["y"], steady["x"]) == (360, 540)
    game.step(5)
    assert game.all("zombie")[0] == thrown


def test_perks_strengthen_the_gun_and_the_body(yard):
    perks = {"damage": 1, "pellets": 2, "pierce": 1, "armor": 1, "health": 50, "speed": 0.5}
    game = yard(dummy(690), dummy(730), dummy(640, 300, touch={"health": -20}), player={"perks": perks})
    game.click(700, 360)
    game.step(15)
    game.press("up")
    game.step(10)
    assert healths(game)[:2] == [40, 40]
    assert (game.player["y"], game.player["health"]) == (300, 140)


def test_a_magnet_draws_near_pickups_and_regeneration_stops_at_whole(yard):
    near = {"prefab": "hollow_points", "pickup": {}, "position": [740, 360]}
    player = {"perks": {"magnet": 120, "regeneration": 30}, "health": {"current": 80, "maximum": 100}}
    game = yard(near, {"prefab": "medkit", "position": [900, 360]}, player=player)
    game.step(60)
    assert (game.part("player", Perks).damage, game.player["health"]) == (0.25, 100)
    assert dist((game.one("medkit")["x"], game.one("medkit")["y"]), (900, 360)) == 0


def test_shooting_is_harmless_in_a_bare_world(world):
    world.spawn(Position(), Shoots("bullet", every=0.1))
    world.run(Shooting, ticks=30)
    assert len(world) == 1
