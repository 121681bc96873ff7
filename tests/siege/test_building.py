import pytest

from components import Health
from components.well.well import Settled
from systems.shooting import Fired
from systems.siege.wall_building import WallRefused

GAPPED = ["........", ".X....X.", ".X....X.", ".X.CC.X.", ".X.CC.X.", ".X....X.", "..XXXX..", "........"]


def test_a_dragged_piece_becomes_minos_with_health(site):
    siege = site()
    siege.build(1, 0)
    assert siege["ground"][0] == "XXXX.."
    assert [health.current for _, (_, health) in siege.world.query(Settled, Health)] == [150] * 4
    assert (siege["pieces"], len(siege["tray"])) == (2, 2)


def test_a_right_click_turns_the_piece_about_the_mino_in_hand(site):
    siege = site()
    siege.build(0, 3, turns=1)
    assert [row[0] for row in siege["ground"]] == list(".XXXX.")


def test_two_clicks_do_for_a_drag(site):
    siege = site()
    siege.game.click(*siege.slot())
    siege.game.step()
    assert siege.held() == ["I"]
    siege.game.click(*siege.at(2, 5))
    siege.game.step()
    assert (siege["ground"][5], siege.held()) == (".XXXX.", [])


def test_a_key_takes_a_piece_swaps_it_and_puts_it_back(site):
    siege = site(queue="IOT")
    for action, held in (("take_2", ["O"]), ("take_3", ["T"]), ("take_3", [])):
        siege.game.tap(action)
        siege.game.step()
        assert siege.held() == held


@pytest.mark.parametrize("cell", [(1, 2), (5, 0)], ids=["on the core", "over the edge"])
def test_a_piece_that_does_not_fit_stays_in_hand(site, cell):
    siege = site()
    siege.build(*cell)
    assert siege.game.events_of(WallRefused)
    assert (siege.held(), siege["pieces"]) == (["I"], 3)
    siege.game.click(*siege.at(1, 0))
    siege.game.step()
    assert siege["ground"][0] == "XXXX.."


def test_a_piece_dropped_off_the_ground_goes_back(site):
    siege = site()
    siege.build(-5, 0)
    assert (siege.held(), len(siege["tray"]), siege["pieces"]) == ([], 3, 3)


def test_the_tray_deals_the_queue_and_then_the_bag(site):
    siege = site(pieces=4, queue="IOT", bag="S")
    siege.build(1, 0)
    assert [piece["name"] for piece in siege["tray"]] == ["S", "O", "T"]


def test_walls_that_meet_at_corners_enclose_and_earn_robots(site):
    siege = site(GAPPED)
    assert (siege["enclosed"], siege["robots"]) == (0, 0)
    siege.build(3, 0)
    assert siege["ground"][:3] == ["..XXXX..", ".XooooX.", ".XooooX."]
    assert (siege["enclosed"], siege["robots"]) == (16, 3)


def test_by_day_robots_go_with_the_ground_that_earned_them(site):
    siege = site(GAPPED)
    siege.build(3, 0)
    siege.build(3, 1, slot=1)
    assert (siege["enclosed"], siege["robots"]) == (12, 2)
    assert not list(siege.game.mode.violations(siege.world))


def test_no_shot_is_fired_by_day_or_with_a_piece_in_hand(site):
    siege = site()

    def shots(*point):
        siege.game.click(*point)
        siege.game.step(20)
        return len(siege.game.events_of(Fired))

    assert shots(600, 700) == 0
    siege.nightfall()
    assert shots(*siege.slot()) == 0
    assert shots(*siege.at(1, 0)) == 0
    assert shots(600, 700) == 1


def test_a_piece_hurts_an_enemy_under_it_and_throws_it_clear(site):
    siege = site()
    siege.nightfall()
    ram = siege.put("ram", 1, 0)
    siege.build(1, 0)
    assert siege.world.get(ram, Health).current == 220 - 30
    assert not list(siege.game.mode.violations(siege.world))


def test_by_day_a_piece_can_be_taken_back(site):
    siege = site(GAPPED, pieces=5, queue="IOTSZ")
    before = [(piece["name"], piece["slot"]) for piece in siege["tray"]], siege["ground"], siege["pieces"]
    siege.build(3, 0)
    siege.game.restore(siege.game.snapshot())
    siege.game.tap("take_back")
    siege.game.step()
    assert (
        [(piece["name"], piece["slot"]) for piece in siege["tray"]],
        siege["ground"],
        siege["pieces"],
    ) == before
    assert siege["robots"] == 0
    siege.build(3, 0)
    assert siege["tray"][0]["name"] == "S"


@pytest.mark.parametrize("settle", [lambda siege: siege.nightfall(), lambda siege: siege.build(3, 0, slot=1)])
def test_nightfall_or_a_cleared_line_settles_the_pieces_before_it(site, settle):
    siege = site(["XX....", "......", "..CC..", "..CC..", "......", "......"])
    siege.build(1, 5)
    settle(siege)
    ground = siege["ground"]
    siege.game.tap("take_back")
    siege.game.step()
    assert siege["ground"] == ground
    assert ground[5] == "XXXX.."
