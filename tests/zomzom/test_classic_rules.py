"""The rules of the classic game, one at a time."""

from math import dist, hypot

import pytest

from components import Health, Position, Velocity
from components.arena.behaviour import Knockback, Pathfind, Roam, Spread
from components.arena.combat import Touch
from components.arena.player import AutoFire, Dash, Safety
from components.arena.roles import Bounty
from game import load_level

CENTRE = (640, 360)
STILL = {"roam": {"speed": 0}}
KINDS = ("s_zom", "a_zom", "g_zom", "seek_zom", "fast_seek_zom", "shoot_zom")


def at(entity):
    return entity["x"], entity["y"]


def test_the_player_starts_at_the_centre_whole_and_with_three_lives(classic):
    assert at(classic.player) == CENTRE
    assert (classic.player["health"], classic.player["lives"], classic.state()["stage"]) == (100, 3, 1)


@pytest.mark.parametrize(
    ("action", "end"), [("left", (15, 360)), ("right", (1265, 360)), ("up", (640, 15)), ("down", (640, 705))]
)
def test_the_player_walks_to_the_edge_and_no_farther(yard, action, end):
    game = yard()
    game.press(action)
    game.step(170)
    assert at(game.player) == end


def test_walking_aslant_is_no_faster(yard):
    game = yard()
    game.press("up")
    game.press("right")
    game.step(30)
    assert dist(at(game.player), CENTRE) == pytest.approx(120)


def test_a_click_fires_toward_that_point_at_600_and_the_bullet_vanishes_outside(yard):
    game = yard()
    game.click(640 + 30, 360 - 40)
    game.step(30)
    assert at(game.one("bullet")) == pytest.approx((640 + 180, 360 - 240))
    game.step(16)
    assert game.all("bullet") == []


def test_a_click_on_the_players_own_centre_does_nothing(yard):
    game = yard()
    game.click(*CENTRE)
    game.step()
    assert game.state()["entities"] == []


def test_each_click_fires_once_however_long_it_is_held(yard):
    game = yard()
    game.click(0, 0)
    game.click(0, 720)
    game.button_down()
    game.step(30)
    assert len(game.all("bullet")) == 3


def test_objects_bounce_off_the_edges_and_keep_their_speed(yard):
    game = yard({"prefab": "s_zom", "position": [1260, 20], "velocity": [120, -90]})
    game.step(10)
    assert game.part("s_zom", Velocity) == Velocity(-120, 90)


def test_a_speed_of_zero_is_still(yard):
    game = yard({"prefab": "weapon", "position": [100, 100]})
    game.step(10)
    assert at(game.one("weapon")) == (100, 100)


def test_touching_a_weapon_gives_its_points_and_health_and_resets_it(yard):
    game = yard({"prefab": "weapon", "position": CENTRE}, player={"health": {"current": 50, "maximum": 100}})
    before = game.one("weapon")["id"]
    game.step(5)
    assert (game.score, game.player["health"], game.one("weapon")["id"]) == (20, 60, before)
    assert dist(at(game.one("weapon")), CENTRE) > 160


def test_an_mcon_gives_what_it_drew_and_draws_again_at_each_touch(yard):
    game = yard({"prefab": "mcon"}, player={"health": {"current": 500, "maximum": 1000}})
    draws = set()
    for _ in range(5):
        touch, position = game.part("mcon", Touch), game.part("mcon", Position)
        speed, velocity = game.part("mcon", Roam).speed, game.part("mcon", Velocity)
        assert hypot(velocity.x, velocity.y) == pytest.approx(speed)
        draws.add((speed, touch.health))
        expected = game.score + touch.points, game.player["health"] + touch.health
        position.x, position.y = CENTRE
        game.step()
        assert (game.score, game.player["health"]) == pytest.approx(expected)
    assert len({speed for speed, _ in draws}) == len({health for _, health in draws}) == 5


@pytest.mark.parametrize(("prefab", "points"), [("weapon", 5), ("mcon", 10)])
def test_shooting_a_pickup_gives_points_and_resets_it(yard, prefab, points):
    game = yard({"prefab": prefab, "position": [740, 360], **STILL})
    game.click(740, 360)
    game.step(12)
    assert (game.score, game.player["health"], game.all("bullet")) == (points, 100, [])
    assert at(game.one(prefab)) != (740, 360)


def test_a_touch_hurts_both_at_once_and_then_every_half_second(yard):
    game = yard({"prefab": "g_zom", "position": CENTRE, **STILL})
    healths = []
    for ticks in (1, 29, 1, 29, 1):
        game.step(ticks)
        healths.append((game.player["health"], game.one("g_zom")["health"]))
    assert healths == [(85, 50), (85, 50), (70, 40), (70, 40), (55, 30)]
    assert game.progress.counts["damage"] == 45


def test_a_fresh_touch_hurts_at_once(yard):
    game = yard({"prefab": "g_zom", "position": CENTRE, **STILL})
    for x in (640, 100, 640):
        game.part("g_zom", Position).x = x
        game.step()
    assert game.player["health"] == 70


def test_a_bullet_hurts_a_zombie_and_a_dead_one_gives_points_and_resets_whole(yard):
    game = yard({"prefab": "s_zom", "position": [740, 360], **STILL})
    game.click(740, 360)
    game.step(12)
    assert (game.one("s_zom")["health"], game.score) == (10, 0)
    game.click(740, 360)
    game.step(12)
    assert (game.one("s_zom")["health"], game.score) == (20, 10)
    assert at(game.one("s_zom")) != (740, 360)


def test_the_roamers_differ_in_speed_health_damage_and_points():
    prefabs = load_level("zomzom/classic").prefabs
    for kind, field in ((Roam, "speed"), (Health, "current"), (Touch, "health"), (Bounty, "points")):
        assert len({prefabs[name].parts[kind][field] for name in KINDS[:3]}) == 3


@pytest.mark.parametrize(("prefab", "speed"), [("seek_zom", 80), ("fast_seek_zom", 160)])
def test_seekers_head_straight_for_the_player(yard, prefab, speed):
    game = yard({"prefab": prefab, "position": [640 - 400, 360 - 300]})
    game.step(30)
    assert at(game.one(prefab)) == pytest.approx((240 + speed * 0.4, 60 + speed * 0.3))


def test_a_shooter_fires_on_a_timer_and_its_bullet_hurts_the_player(yard):
    game = yard({"prefab": "shoot_zom", "position": [440, 360], **STILL})
    game.step(119)
    assert game.all("zom_bullet") == []
    game.step()
    assert len(game.all("zom_bullet")) == 1
    game.step(60)
    assert (game.player["health"], game.all("zom_bullet")) == (90, [])


def test_bullets_of_the_two_sides_destroy_each_other(yard):
    game = yard({"prefab": "zom_bullet", "position": [300, 360], "velocity": [260, 0]})
    game.click(0, 360)
    game.step(30)
    assert (game.state()["entities"], game.player["health"]) == ([], 100)


@pytest.mark.parametrize("x", [615, 625, 635, 640])
def test_a_bullet_that_meets_the_player_and_a_bullet_at_once_is_spent_once(yard, x):
    game = yard({"prefab": "zom_bullet", "position": [x, 360], "velocity": [260, 0]})
    game.click(0, 360)
    game.step(3)
    assert game.all("zom_bullet") == []
    assert (game.player["health"], len(game.all("bullet"))) in [(90, 1), (100, 0)]


def test_score_brings_three_stages_each_with_its_own_floor_and_cast(classic):
    casts, seen = [], set()
    for stage, score in enumerate((0, 300, 1200), 1):
        classic.progress.score = score
        classic.step()
        ids = {entity["id"] for entity in classic.state()["entities"]}
        assert (classic.state()["stage"], ids & seen) == (stage, set())
        seen |= ids
        casts.append(frozenset(entity["prefab"] for entity in classic.state()["entities"]))
    assert len(set(casts)) == len({stage.background for stage in classic.level.stages}) == 3
    assert frozenset.union(*casts) == {*KINDS, "weapon", "mcon"}


def test_at_zero_health_a_life_goes_and_the_player_starts_again(classic):
    classic.press("left")
    classic.step(10)
    classic.part("player", Health).current = 0
    classic.step()
    assert (at(classic.player), classic.player["health"], classic.player["lives"]) == (CENTRE, 100, 2)


def test_the_last_life_ends_the_game_and_names_the_killer(yard):
    game = yard({"prefab": "g_zom", "position": CENTRE, **STILL}, player={"health": 5, "lives": 2})
    game.step(60)
    assert (game.status, game.progress.cause, game.player["lives"]) == ("lost", "g_zom", 0)


def test_restart_works_only_after_the_end_and_resets_score_lives_and_stage(classic):
    classic.progress.score = 300
    classic.tap("restart")
    classic.step()
    assert classic.state()["stage"] == 2
    for _ in range(3):
        classic.part("player", Health).current = 0
        classic.step()
    assert classic.status == "lost"
    classic.tap("restart")
    classic.step()
    assert (classic.status, classic.score, classic.player["lives"]) == ("playing", 0, 3)
    assert classic.state()["stage"] == 1


def test_the_cheat_adds_health_and_marks_the_run(classic):
    classic.tap("cheat_health")
    classic.step()
    assert (classic.player["health"], classic.progress.cheated) == (150, True)


def test_nothing_classic_has_the_later_components(classic):
    later = {Spread, Pathfind, Dash, Safety, AutoFire, Knockback}
    recipes = [spawn.recipe for stage in classic.level.stages for spawn in stage.spawn]
    assert not any(later & recipe.parts.keys() for recipe in (classic.level.player.recipe, *recipes))
