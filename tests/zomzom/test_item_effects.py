"""What perks and procs do in a fight."""

import pytest

from components import Health, Position
from components.arena.effects import Alight
from components.arena.player import Perks

# The player stands at (640, 360). A bullet does 10.
PREFABS = {
    "dummy": {"health": 100, "team": "zombies", "shape": {"radius": 10}},
    "boom": {"blast": {"damage": 20}, "shape": {"radius": 50}},
    "blade": {
        "orbits": {"radius": 80, "speed": 90},
        "shape": {"radius": 10},
        "touch": {"health": -7, "every": 9},
    },
    "sentry": {"shoots": {"prefab": "bullet", "every": 1}},
}


def dummy(x, y=360, **keys):
    return {"prefab": "dummy", "position": [x, y]} | keys


@pytest.fixture
def fight(yard):
    return lambda *spawn, **player: yard(*spawn, player=player, prefabs=PREFABS)


def shoot(game, ticks=20):
    game.click(1000, 360)
    game.step(ticks)


def healths(game):
    return [each["health"] for each in game.all("dummy")]


def test_a_fire_burns_for_three_seconds(fight):
    game = fight(dummy(700), perks={"burn": 8})
    shoot(game, 400)
    assert healths(game) == [100 - 10 - 3 * 8]


def test_a_burn_that_costs_have_taken_below_nothing_neither_lights_nor_heals(fight):
    game = fight(dummy(700), perks={"burn": -8, "chill": 0.1})
    shoot(game, 100)
    assert (healths(game), game.world.query(Alight)) == ([90], [])


def test_what_dies_alight_passes_a_weaker_fire_to_those_in_reach(fight):
    game = fight(dummy(700, health=12), dummy(700, 400), dummy(700, 500), perks={"burn": 10, "wildfire": 60})
    shoot(game, 60)
    near, far = (game.world.find(each["id"], Alight) for each in game.all("dummy"))
    assert (near.damage_per_second, far) == (7, None)


def test_lightning_jumps_to_the_nearest_as_often_as_it_may(fight):
    game = fight(
        dummy(700), dummy(700, 460), dummy(700, 560), dummy(700, 660), dummy(1100), perks={"chains": 2}
    )
    shoot(game)
    assert healths(game) == [90, 94, 94, 100, 100]


def test_lightning_does_not_cross_a_wide_gap(fight):
    game = fight(dummy(700), dummy(700, 520), perks={"chains": 5})
    shoot(game)
    assert healths(game) == [90, 100]


def test_a_chilled_enemy_is_slow_for_two_seconds(fight):
    game = fight(dummy(1200, chase={"speed": 60}), perks={"chill": 0.5})
    shoot(game, 60)
    walked = []
    for wait in (0, 90):
        game.step(wait)
        before = game.one("dummy")["x"]
        game.step(30)
        walked.append(before - game.one("dummy")["x"])
    assert walked == pytest.approx([15, 30])


def test_a_critical_hit_does_double_and_life_steal_heals(fight):
    game = fight(dummy(700), perks={"critical": 1, "life_steal": 3}, health={"current": 50, "maximum": 100})
    shoot(game)
    assert (healths(game), game.player["health"]) == ([80], 53)


def test_fury_and_a_gun_s_power_multiply_damage(fight):
    game = fight(dummy(700), perks={"fury": 1}, gun={"power": 2}, health={"current": 50, "maximum": 100})
    shoot(game)
    assert healths(game) == [70]


def test_thorns_hurt_what_touches_the_player(fight):
    game = fight(dummy(650, touch={"health": -5}), perks={"thorns": 25}, touch=None)
    game.step()
    assert (healths(game), game.player["health"]) == ([75], 95)


def test_costs_never_stop_or_kill_the_player(fight):
    curse = {"pickup": {}, "position": [640, 360], "perks": {"speed": -1, "health": -500}}
    game = fight(curse, curse)
    game.step()
    game.press("right")
    game.step(60)
    assert game.part("player", Perks).speed == -2
    assert (game.player["health"], game.player["x"]) == (1, pytest.approx(640 + 240 / 5))


def test_blades_circle_evenly_and_cut_with_the_player_s_perks(fight):
    game = fight(dummy(640, 280), proc={"prefab": "blade", "count": 2}, perks={"gadgets": 1})
    game.step(91)
    assert healths(game) == [86]
    one, other = game.all("blade")
    assert (one["x"] + other["x"], one["y"] + other["y"]) == pytest.approx((1280, 720))


def test_a_turret_s_shots_carry_the_player_s_perks(fight):
    game = fight(dummy(900), proc={"prefab": "sentry"}, perks={"gadgets": 0.5, "damage": 3, "burn": 1})
    game.step(100)
    assert 84 <= healths(game)[0] <= 85
    assert game.part("dummy", Alight).player == game.player["id"]


@pytest.mark.parametrize("keep", [True, False])
def test_turrets_do_not_pile_up_from_stage_to_stage(yard, keep):
    stages = [{"until": {"seconds": 0.1}, "keep": keep}] * 3 + [{"keep": keep}]
    game = yard(stages=stages, prefabs=PREFABS, player={"proc": {"prefab": "sentry", "count": 2}})
    game.step(30)
    assert (game.state()["stage"], len(game.all("sentry"))) == (4, 2)


@pytest.mark.parametrize(("area", "left"), [(0, 100), (1, 80)])
def test_a_kill_s_blast_is_where_the_enemy_died_and_grows_with_area(fight, area, left):
    game = fight(
        dummy(900, health=5), dummy(900, 450), proc={"prefab": "boom", "on": "kill"}, perks={"area": area}
    )
    shoot(game, 40)
    assert healths(game) == [left]


def test_a_timed_bullet_flies_at_the_nearest_enemy(fight):
    game = fight(dummy(640, 200), dummy(1200), proc={"prefab": "bullet", "on": "timer", "every": 1})
    game.step(100)
    assert healths(game) == [80, 100]


def test_a_wound_and_a_dash_set_procs_off(fight):
    game = fight(dummy(650, touch={"health": -5}), proc={"prefab": "boom", "on": "hurt"}, touch=None)
    game.step(3)
    assert healths(game) == [80]
    game = fight(dummy(790, 400), proc={"prefab": "boom", "on": "dash"}, dash={})
    game.tap("dash")
    game.step(20)
    assert healths(game) == [80]


def test_a_stage_s_and_a_level_s_enemies_multiply(yard):
    spawn = [{"prefab": "splitter", "count": 2}, dummy(650, touch={"health": -5})]
    stage = {"spawn": spawn, "enemies": {"health": 2, "count": 2}}
    game = yard(stages=[stage], enemies={"health": 1.5, "damage": 3}, prefabs=PREFABS, player={"touch": None})
    assert [each["health"] for each in game.all("splitter")] == [150] * 4
    assert healths(game) == [300]
    game.world.get(game.all("splitter")[0]["id"], Health).current = 0
    game.step()
    assert [each["health"] for each in game.all("spawnling")] == [24] * 3
    assert (game.player["health"], game.part("player", Position).x) == (85, 640)
