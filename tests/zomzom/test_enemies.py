"""Enemies that are mixes of components."""

import pytest

from components import Health, Position
from components.arena.roles import Caption
from systems.arena.combat.charging import Threatened
from systems.shooting import Fired


def test_a_splitter_stays_dead_and_leaves_three_spawnlings(yard):
    game = yard({"prefab": "splitter", "position": [900, 360], "health": 10})
    game.click(900, 360)
    game.step(25)
    assert (game.all("splitter"), len(game.all("spawnling")), game.progress.counts["kills"]) == ([], 3, 1)


def test_a_charger_warns_and_then_rushes_along_the_line_that_it_showed(yard):
    game = yard({"prefab": "charger", "position": [400, 360]})
    game.press("up")
    game.step(42)
    assert len(game.events_of(Threatened)) == 1
    assert (game.one("charger")["x"], game.one("charger")["y"]) == (400, 360)
    game.step(42)
    assert (game.one("charger")["x"], game.one("charger")["y"]) == pytest.approx((400 + 520 * 0.7, 360))


@pytest.mark.parametrize(("runs", "health"), [(False, 70), (True, 100)])
def test_an_exploder_stops_and_then_bursts(yard, runs, health):
    game = yard({"prefab": "exploder", "position": [580, 360]})
    if runs:
        game.press("right")
    game.step(36)
    assert (game.one("exploder")["x"], game.player["health"]) == (580, 100)
    game.step(3)
    assert (game.state()["entities"], game.player["health"]) == ([], health)


def test_barrels_set_each_other_off_and_hurt_both_sides(yard):
    barrels = [{"prefab": "barrel", "position": [x, 360]} for x in (740, 840)]
    game = yard(*barrels, {"prefab": "zombie", "position": [940, 360]})
    game.click(740, 360)
    game.step(40)
    assert (game.state()["entities"], game.player["health"], game.score) == ([], 40, 10)


def test_a_nest_breeds_up_to_its_limit(yard):
    game = yard({"prefab": "nest", "summons": {"prefab": "zombie", "every": 0.1, "limit": 5}})
    game.step(6)
    assert len(game.all("zombie")) == 2
    game.step(30)
    assert len(game.all("zombie")) == 5


def test_a_mortar_shows_on_the_floor_before_it_lands(yard):
    summons = {"prefab": "mortar", "at": "target", "every": 0.5, "scatter": 0, "limit": 1}
    game = yard({"prefab": "zombie", "summons": summons})
    game.step(95)
    assert (game.one("mortar")["x"], game.player["health"]) == (640, 100)
    game.step()
    assert game.player["health"] == 75


@pytest.mark.parametrize("phases", [("warlord", "angry", "raging"), ("queen", "spinning", "frenzied")])
def test_a_boss_goes_through_three_phases_and_its_death_meets_the_goal(yard, phases):
    boss = phases[0]
    game = yard({"prefab": boss, "position": [100, 100]}, goal={"bosses": 1})
    entity, whole = game.one(boss)["id"], game.one(boss)["health"]
    for phase, share in zip(phases[1:], (0.6, 0.3), strict=True):
        game.world.get(entity, Health).current = whole * share
        game.step(2)
        assert (game.one(f"{boss}_{phase}")["id"], game.one(f"{boss}_{phase}")["health"]) == (
            entity,
            whole * share,
        )
        assert phase in game.world.get(entity, Caption).title
        assert game.world.get(entity, Position).x < 120
    game.world.get(entity, Health).current = 0
    game.step()
    assert game.status == "won"


def test_a_shooter_holds_fire_out_of_range_and_one_that_turns_fires_blind(yard):
    far = {
        "prefab": "zombie",
        "position": [50, 50],
        "shoots": {"prefab": "zom_bullet", "every": 0.1, "range": 100},
    }
    spinner = far | {"shoots": {"prefab": "zom_bullet", "every": 0.1, "turn": 90}}
    game = yard(far, spinner)
    game.step(18)
    assert [(shot.dx, shot.dy) for shot in game.events_of(Fired)] == [(1, 0), (0, -1), (-1, 0)]


def test_a_turret_on_the_players_side_shoots_enemies(yard):
    game = yard({"prefab": "turret", "position": [500, 360]}, {"prefab": "zombie", "position": [800, 360]})
    game.step(100)
    assert (game.all("zombie"), game.player["health"]) == ([], 100)


@pytest.mark.parametrize(
    ("prefers", "x", "way"), [("nearest", 300, -1), ("player", 300, 1), ("base", 550, -1)]
)
def test_a_chaser_goes_for_the_target_that_it_prefers(yard, prefers, x, way):
    chaser = {"prefab": "zombie", "position": [x, 360], "chase": {"speed": 60, "prefers": prefers}}
    game = yard({"prefab": "generator", "position": [100, 360]}, chaser)
    game.step(10)
    assert game.one("zombie")["x"] == pytest.approx(x + 10 * way)


def test_a_lurker_waits_until_it_is_hurt_and_then_stops_at_its_distance(yard):
    lurker = {
        "prefab": "zombie",
        "position": [940, 360],
        "chase": {"speed": 300, "sight": 200, "distance": 90},
    }
    game = yard(lurker)
    game.step(10)
    assert game.one("zombie")["x"] == 940
    game.click(940, 360)
    game.step(90)
    assert game.one("zombie")["x"] == pytest.approx(730)


def test_losing_a_vital_target_loses_the_game(yard):
    game = yard(
        {"prefab": "generator", "position": [100, 100], "health": 5},
        {"prefab": "seek_zom", "position": [150, 100]},
    )
    game.step(30)
    assert (game.status, game.progress.cause) == ("lost", "generator destroyed")


def test_an_enemy_written_from_nothing_gets_a_shape_and_a_side(yard):
    thing = {
        "health": 10,
        "chase": {},
        "touch": {"health": -7, "points": 3},
        "shoots": {"prefab": "dart", "every": 0.1},
    }
    prefabs = {"thing": thing, "dart": {"touch": {"health": -1}}}
    game = yard({"prefab": "thing", "position": [540, 360]}, prefabs=prefabs)
    game.step(16)
    assert (game.player["health"], game.one("thing")["health"]) == (99, 10)


def test_a_hazard_stays_and_hurts_at_its_own_interval(yard):
    game = yard({"position": [640, 360], "touch": {"health": -1, "every": 0.1}})
    game.step(60)
    assert (game.player["health"], len(game.state()["entities"])) == (90, 1)
