import pytest

from components import Health, Position
from components.arena.roles import Enemy
from components.well.well import Settled
from game.modes.siege.forecast import still_to_come, tonight
from game.testing import run_until
from systems import BattleResolution, Collision, LineClearing, Movement, Rotation, Shooting
from systems.battle.events import RobotAttacked
from tests.siege.conftest import STRAGGLER

RING = ["........", ".XXXXXX.", ".X....X.", ".X.CC.X.", ".X.CC.X.", ".X....X.", ".XXXXXX.", "........"]
UNMANNED = {"most": 0}


def core_health(siege):
    return siege.world.get(siege.core, Health).current


def besieged(site, ground=RING, **keys):
    siege = site(ground, **keys)
    siege.core = siege["cores"][0]["id"]
    siege.nightfall()
    return siege


def see_the_dawn(siege):
    for enemy, _ in siege.world.query(Enemy):
        siege.world.despawn(enemy)
    siege.game.step()


def test_the_six_shared_systems_run_in_one_world(site):
    mode = site().game.mode
    assert {Movement, Rotation, Collision, LineClearing, Shooting, BattleResolution} <= {
        *mode.on_command,
        *mode.systems,
    }


def test_the_day_waits_for_the_player(site):
    siege = site()
    siege.game.step(60)
    assert (siege["phase"], siege["stage"], len(siege.world.query(Enemy))) == ("day", 1, 0)
    siege.nightfall()
    assert (siege["phase"], siege["stage"], len(siege.world.query(Enemy))) == ("night", 1, 1)


def test_a_day_with_a_length_ends_by_itself(site):
    siege = site(stages=[{"day_seconds": 0.5, "spawn": [{"prefab": "ghoul", "side": "west"}]}])
    siege.game.step(29)
    assert siege["phase"] == "day"
    siege.game.step()
    assert siege["phase"] == "night"
    assert siege.world.query(Enemy, Position)[0][1][1].x <= 40


def test_dawn_scores_enclosed_ground_and_brings_pieces_and_the_last_wins(site):
    siege = besieged(site)
    see_the_dawn(siege)
    assert (siege["phase"], siege["stage"], siege["pieces"], siege["score"]) == ("day", 2, 5, 120)
    siege.nightfall()
    see_the_dawn(siege)
    assert siege["status"] == "won"


def test_a_zombie_gnaws_through_a_closed_ring(site):
    siege = besieged(site, garrison=UNMANNED)
    siege.put("ram", 0, 3)
    run_until(siege.game, lambda _: core_health(siege) < 600)
    assert (len(siege.world.query(Settled)), siege["enclosed"]) == (19, 0)


def test_a_zombie_walks_round_to_a_gap_when_that_is_quicker(site):
    siege = besieged(site, [RING[0], ".XX..XX.", *RING[2:]], garrison=UNMANNED)
    siege.put("sprinter", 0, 4)
    run_until(siege.game, lambda _: core_health(siege) < 600)
    assert len(siege.world.query(Settled)) == 18


@pytest.mark.parametrize(("prefab", "column"), [("creeper", 0), ("lobber", -3)])
def test_creepers_and_lobbers_get_past_a_whole_wall(site, prefab, column):
    siege = besieged(site, garrison=UNMANNED)
    siege.put(prefab, column, 3)
    run_until(siege.game, lambda _: core_health(siege) < 600)
    assert siege["enclosed"] == 12


def test_the_player_walks_over_their_own_walls(site):
    siege = site(RING, player={"position": [380, 340]})
    siege.game.press("right")
    siege.game.step(90)
    assert siege["player"]["x"] > siege.at(7, 2)[0]


def test_robots_shoot_over_the_wall_and_their_kills_count(site):
    siege = besieged(site)
    zombie = siege.put("zombie", -1, 3)
    run_until(siege.game, lambda _: zombie not in siege.world)
    assert zombie in [attack.target for attack in siege.game.events_of(RobotAttacked)]
    assert siege.game.progress.counts["kills"] == 1


def test_a_mason_mends_the_wall(site):
    siege = besieged(site, garrison={"robots": [{"prefab": "mason"}]})
    _, (_, health) = siege.world.query(Settled, Health)[2]
    health.current = 50
    siege.game.step(60)
    assert health.current > 50


def test_robots_outlast_a_breach_until_dawn(site):
    siege = besieged(site)
    siege.world.despawn(siege.world.query(Settled)[8][0])
    siege.game.step()
    assert (siege["enclosed"], siege["robots"]) == (0, 2)
    see_the_dawn(siege)
    assert siege["robots"] == 0


def test_losing_the_core_loses(site):
    siege = besieged(site, prefabs={"core": {"health": 10}})
    siege.put("ram", 2, 3)
    run_until(siege.game, lambda game: game.status != "playing")
    assert (siege["status"], siege.game.progress.cause) == ("lost", "core destroyed")


def test_only_the_top_card_of_salvage_can_be_taken(site):
    siege = site(salvage={"items": ["quarry"], "stacks": 1, "depth": 3, "picks": 2, "first_day": True})
    bottom, middle, top = siege["salvage"]
    siege.game.click(bottom["x"], bottom["y"] - 30)
    siege.game.step()
    assert (siege["pieces"], len(siege["salvage"])) == (3, 3)
    siege.game.click(top["x"], top["y"])
    siege.game.step()
    assert (siege["pieces"], [card["covered"] for card in siege["salvage"]]) == (6, [True, False])
    siege.game.click(middle["x"], middle["y"])
    siege.game.step()
    assert (siege["pieces"], siege["salvage"]) == (9, [])


@pytest.mark.parametrize(
    ("item", "key", "value"), [("spare_parts", "robots", 3), ("gem", "score", 750), ("stone", "pieces", 4)]
)
def test_salvage_gives_what_it_says(site, item, key, value):
    siege = site(RING, salvage={"items": [item], "depth": 1, "first_day": True})
    siege.game.click(siege["salvage"][0]["x"], siege["salvage"][0]["y"])
    siege.game.step()
    assert siege[key] == value


def test_a_line_cleared_at_night_earns_a_pick(site):
    siege = besieged(site, ["XX....", "......", "..CC..", "..CC..", "......", "......"])
    siege.build(3, 0)
    see_the_dawn(siege)
    assert siege["picks"] == 3


def test_the_forecast_counts_down_as_waves_arrive(site):
    siege = site(spawn=[STRAGGLER, {"prefab": "zombie", "count": 2, "after": 0.1, "every": 0.1, "times": 3}])
    assert [count for _, count in tonight(siege.world)] == [1, 6]
    siege.nightfall()
    for _ in range(25):
        assert len(siege.world.query(Enemy)) + still_to_come(siege.world) == 7
        siege.game.step()
    assert still_to_come(siege.world) == 0
