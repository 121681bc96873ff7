"""The rules of a round, and of winning."""

import pytest

from components import Cell
from components.battle.compass import OFFSETS
from components.battle.robot import ATTACK, SHOOT, STEP
from systems.battle.events import RobotBalked, RobotFell


def kind(prefab, column, row, **components):
    return {"prefab": prefab, "cell": [column, row], **components}


def test_a_robot_steps_in_each_of_eight_directions(skirmish):
    battle = skirmish(Red=[(5, 5)] * 8, Blue=[(30, 30)])
    battle.round(Red=" ".join(f"m{across},{down}" for across, down in OFFSETS))
    assert [battle.cell(number) for number in range(8)] == [(5 + x, 5 + y) for x, y in OFFSETS]


@pytest.mark.parametrize("offset", [(0, 0), *OFFSETS])
def test_a_robot_attacks_its_own_or_a_neighbouring_cell(skirmish, offset):
    battle = skirmish(Red=[(5, 5)], Blue=[(5 + offset[0], 5 + offset[1])])
    battle.round(Red="a{},{}".format(*offset))
    assert battle.health() == [50, 40]


def test_guarding_halves_damage(skirmish):
    battle = skirmish(Red=[(0, 0)], Blue=[(1, 0)])
    battle.round(Red="a1,0", Blue="g")
    assert battle.health() == [50, 45]


def test_attacks_land_together_on_the_first_enemy_in_the_queue(skirmish):
    battle = skirmish(Red=[(0, 0), (0, 0), (1, 0)], Blue=[kind("robot", 1, 0, health=10), (1, 0)])
    battle.round(Red="a1,0 a1,0 a0,0")
    assert battle.health() == [50, 50, 50, None, 50]


def test_a_robot_that_falls_still_strikes_but_does_not_move(skirmish):
    frail = {"health": 10}
    battle = skirmish(
        Red=[(0, 0), (0, 1)], Blue=[kind("robot", 1, 0, **frail), kind("robot", 1, 1, **frail), (9, 9)]
    )
    battle.round(Red="a1,0 a1,0", Blue="a-1,0 m1,0 w")
    assert battle.health() == [40, 50, None, None, 50]
    assert [(fell.x, fell.y) for fell in battle.game.events_of(RobotFell)] == [(48, 16), (48, 48)]


def test_attacks_land_before_moves(skirmish):
    battle = skirmish(Red=[(0, 0), (0, 5)], Blue=[(1, 0), (2, 5)])
    battle.round(Red="a1,0 a1,0", Blue="m1,0 m-1,0")
    assert battle.health() == [50, 50, 40, 50]
    assert (battle.cell(2), battle.cell(3)) == ((2, 0), (1, 5))


def test_all_choose_from_the_same_picture(play):
    """Both step up to each other; neither gets in a blow for having been asked later."""
    armies = [{"name": "Red", "robots": [{"cell": [0, 0]}]}, {"name": "Blue", "robots": [{"cell": [2, 0]}]}]
    game = play({"mode": "battle", "size": [3, 1], "armies": armies})
    game.step()
    assert len(game.world.grid[Cell(1, 0)]) == 2
    assert [army["health"] for army in game.state()["armies"]] == [50, 50]
    game.step(100)
    assert (game.status, game.state()["winner"], game.state()["round"]) == ("draw", None, 6)


@pytest.mark.parametrize(
    ("prefab", "order", "balk"),
    [
        ("robot", "m-1,0", STEP),
        ("robot", "m1,0", STEP),
        ("robot", "m1,-1", STEP),
        ("robot", "m0,2", STEP),
        ("scout", "m0,3", STEP),
        ("scout", "m2,2", STEP),
        ("scout", "m1,2", STEP),
        ("robot", "a0,2", ATTACK),
        ("robot", "s0,1", SHOOT),
        ("archer", "s3,0", SHOOT),
        ("archer", "s0,7", SHOOT),
        ("archer", "s-9999,9999", SHOOT),
    ],
)
def test_an_impossible_order_does_nothing(skirmish, prefab, order, balk):
    ground = ["#...", ".#..", "....", "..#."]
    battle = skirmish(Red=[kind(prefab, 0, 1)], Blue=[(3, 1), (0, 3), (0, 8)], map=ground, size=[12, 12])
    before = battle.health()
    battle.round(Red=order)
    assert battle.game.events_of(RobotBalked) == [RobotBalked(battle.ids[0], balk)]
    assert (battle.cell(0), battle.health()) == ((0, 1), before)


def test_a_scout_covers_two_cells(skirmish):
    battle = skirmish(Red=[kind("scout", 0, 0)], Blue=[(9, 9)])
    battle.round(Red="m2,2")
    assert battle.cell(0) == (2, 2)


def test_armour_comes_off_each_hit_but_leaves_one(skirmish):
    battle = skirmish(Red=[(0, 0), kind("medic", 0, 0)], Blue=[kind("tank", 1, 0)])
    battle.round(Red="a1,0 a1,0")
    assert battle.health()[2] == 120 - 6 - 1


def test_an_archer_shoots_and_then_reloads(skirmish):
    battle = skirmish(Red=[kind("archer", 0, 0)], Blue=[(6, 0)])
    left = []
    for _ in range(3):
        battle.round(Red="s6,0")
        left.append(battle.health()[1])
    assert left == [32, 32, 14]


def test_shots_cross_water_and_robots_do_not(skirmish):
    battle = skirmish(Red=[kind("archer", 0, 0), (0, 0)], Blue=[(2, 0)], map=[".~."])
    battle.round(Red="s2,0 m1,0")
    assert (battle.health()[2], battle.cell(1)) == (32, (0, 0))


def test_cover_softens_shots_but_not_blows(skirmish):
    battle = skirmish(Red=[kind("archer", 0, 0), (2, 0)], Blue=[(3, 0)], map=["...+"])
    battle.round(Red="s3,0 a1,0")
    assert battle.health()[2] == pytest.approx(50 - 18 * 0.4 - 10, abs=1 / 64)


def test_a_shell_hits_every_enemy_in_the_cell(skirmish):
    battle = skirmish(Red=[kind("bomber", 0, 0), (4, 0)], Blue=[(4, 0), (4, 0)])
    battle.round(Red="s4,0 w")
    assert battle.health() == [30, 50, 28, 28]


def test_a_shell_reaches_only_the_first_twenty_of_a_heap(skirmish):
    battle = skirmish(Red=[kind("bomber", 0, 0)] * 2, Blue=[(4, 0)] * 22)
    battle.round(Red="s4,0 s4,0")
    assert battle.health()[2:] == [6] * 20 + [50] * 2


def test_a_medic_repairs_the_neediest_friend_until_its_supplies_run_out(skirmish):
    medic = kind("medic", 0, 0, robot={"ammo": 2})
    hurt = [kind("robot", 2, 0, health={"current": current, "maximum": 50}) for current in (44, 38)]
    battle = skirmish(Red=[medic, *hurt], Blue=[kind("robot", 2, 0, health={"current": 1, "maximum": 50})])
    for _ in range(3):
        battle.round(Red="s2,0 w w")
    assert battle.health() == [36, 50, 48, 1]


def test_the_last_army_standing_wins(skirmish):
    battle = skirmish(
        Red=[(0, 0)], Blue=[kind("robot", 1, 0, health=10)], Green=[kind("robot", 0, 1, health=10)]
    )
    battle.round(Red="a1,0")
    assert battle.game.status == "playing"
    battle.round(Red="a0,1")
    state = battle.game.state()
    assert (state["status"], state["winner"], state["round"]) == ("won", "Red", 2)
    assert [(army["alive"], army["health"]) for army in state["armies"]] == [(1, 50), (0, 0), (0, 0)]


@pytest.mark.parametrize(
    ("health", "status", "winner"), [(99, "won", "Red"), (100, "draw", None), (101, "won", "Blue")]
)
def test_at_max_rounds_the_most_total_health_wins(skirmish, health, status, winner):
    battle = skirmish(Red=[(0, 0), (0, 1)], Blue=[kind("robot", 30, 30, health=health)], max_rounds=3)
    battle.game.step(10)
    state = battle.game.state()
    assert (state["status"], state["winner"], state["round"]) == (status, winner, 3)


@pytest.mark.parametrize(("wanted", "status"), [("Red", "won"), ("Blue", "lost")])
def test_with_a_goal_only_that_army_can_win_the_game(skirmish, wanted, status):
    battle = skirmish(Red=[(0, 0)], Blue=[kind("robot", 1, 0, health=1)], goal={"winner": wanted})
    battle.game.step()
    assert (battle.game.status, battle.game.state()["winner"]) == (status, "Red")


def test_the_winner_is_named_even_when_the_goals_army_fell_long_before(skirmish):
    doomed = kind("robot", 1, 0, health=1)
    battle = skirmish(Red=[(0, 0), (0, 0)], Blue=[doomed], Green=[(9, 9)], goal={"winner": "Blue"})
    battle.game.step(100)
    assert (battle.game.status, battle.game.state()["winner"]) == ("lost", "Red")


@pytest.mark.parametrize(
    "value",
    [None, {"army": "Red"}, {"army": "Red", "orders": "x"}, {"army": "Red", "orders": "g", "notes": [1]}],
)
def test_orders_that_are_none_are_refused(skirmish, value):
    with pytest.raises(ValueError, match=r"[Oo]rder|notes"):
        skirmish(Red=[(0, 0)], Blue=[(5, 5)]).game.send("orders", value)
