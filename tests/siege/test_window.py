"""Siege in the real window."""

import pytest

from components import Position
from components.siege.play import Garrisoned
from components.well.well import Well
from game.ui.effects import Effects
from game.ui.modes.siege.panel import FIELD
from tests.siege.conftest import STRAGGLER

pytestmark = pytest.mark.window


def cell(window, column, row):
    return window.at(*window.game.world.single(Well).centre_of(column, row))


def slot(window, number):
    piece = next(piece for piece in window.game.state()["tray"] if piece["slot"] == number)
    return window.at(piece["x"], piece["y"])


def test_dragging_and_clicking_close_the_ring_and_the_ground_lights_up(window):
    game = window.play("siege/first-night")
    x, y = cell(window, 3, 6)
    unlit = window.pixel(x + 8, y + 8)
    window.pointer(*slot(window, 0), down="left")
    window.click(*cell(window, 2, 5), "right")
    window.pointer(*cell(window, 2, 5), up="left")
    window.click(*slot(window, 1))
    window.click(*cell(window, 4, 7))
    window.wait(1.5)
    assert (game.state()["enclosed"], game.state()["robots"]) == (13, 2)
    assert window.pixel(x + 8, y + 8)[1] > unlit[1] + 30
    window.key("LCTRL+Z")
    assert (game.state()["enclosed"], game.state()["pieces"]) == (0, 2)


def test_the_night_is_dark_and_slows_for_a_piece_that_then_sets_off_the_marked_line(window):
    game = window.play("siege/short-fuse")
    red, green, blue = window.pixel(*cell(window, 2, 8))
    assert min(red, green) > blue + 80
    by_day = sum(window.pixel(FIELD.right - 150, FIELD.cy))
    window.press("start")
    window.wait(1)
    assert sum(window.pixel(FIELD.right - 150, FIELD.cy)) < by_day * 0.8
    window.key("KEY_1")
    before = game.tick
    window.wait(1)
    assert game.tick - before == pytest.approx(15, abs=1)
    window.click(*cell(window, 1, 0))
    window.frames(5)
    assert game.state()["lines"] == 1


def test_a_full_line_glows_and_is_not_marked_as_a_threat(window):
    ground = ["XXXX....", *["........"] * 6, "...CC..."]
    game = window.play({"mode": "siege", "ground": ground, "queue": "I", "masonry": {"ripple": 1}})
    beside = window.pixel(*cell(window, 0, 2))
    window.key("KEY_1")
    window.click(*cell(window, 5, 0))
    window.wait(0.9)
    assert game.state()["lines"] == 1
    assert min(window.pixel(*cell(window, 0, 0))) > 240
    assert window.pixel(*cell(window, 0, 2)) == pytest.approx(beside, abs=12)


def test_a_click_takes_the_top_card_of_salvage(window):
    game = window.play("siege/scrap-heap")
    card = next(card for card in game.state()["salvage"] if not card["covered"])
    window.click(*window.at(card["x"], card["y"]))
    assert game.state()["picks"] == 2
    assert card["id"] not in game.world


def test_the_tray_stays_in_the_panel_whatever_the_size_of_the_arena(window):
    places = []
    for size in ([1120, 800], [3000, 900], [400, 1600]):
        window.play({"mode": "siege", "size": size})
        places.append(slot(window, 1))
    assert places[1:] == [pytest.approx(places[0])] * 2
    assert places[0][0] > FIELD.right


WORKSHOP = {
    "mode": "siege",
    "ground": [
        "........",
        "..XXXX..",
        ".X....X.",
        ".X.CC.X.",
        ".X.CC.X.",
        ".X....X.",
        "..XXXX..",
        "........",
    ],
    "workshop": {"robots": [{"upgrades": [{"prefab": "sentry_2"}]}], "demolish": 0},
    "queue": "I",
}


def test_the_mouse_recruits_and_upgrades_a_robot_and_pointing_shows_its_range(window):
    game = window.play(WORKSHOP)
    window.press("recruit_1")
    window.click(*cell(window, 2, 2))
    window.press("upgrade")
    window.click(*cell(window, 2, 2))
    window.click(*cell(window, 2, 2), "right")
    assert (game.state()["posts"][0]["prefab"], game.state()["tools"]) == ("sentry_2", [None])

    def looks():
        return [window.pixel(*cell(window, column, 2)) for column in (-2, 9)]

    window.wait(1)
    within, beyond = looks()
    window.move(*cell(window, 0, 7))
    assert [now == then for now, then in zip(looks(), (within, beyond), strict=True)] == [False, True]


def test_keys_alone_recruit_a_robot_and_build_a_wall(window):
    game = window.play(WORKSHOP)
    window.key("KEY_4", "L", "ENTER")
    assert [(post["x"], post["y"]) for post in game.state()["posts"]] == [
        game.world.single(Well).centre_of(5, 4)
    ]
    window.key("KEY_1", "L", "L", "L", "L", "J", "J", "J", "J", "J", "I", "I", "I", "I")
    for _ in range(4):
        window.key("ENTER", "R")
    assert game.progress.counts["pieces"] == 1


def test_the_pad_chooses_a_tool_and_uses_it(window):
    game = window.play(WORKSHOP)
    window.move(*cell(window, 2, 1))
    window.pad("dpleft", "righttrigger")
    assert game.state()["ground"][1] == "...XXX.."


def test_the_camera_is_close_on_the_castle_by_day_and_the_tray_stays_put(window):
    window.play("siege/crossfire")
    side, tray = cell(window, 1, 0)[0] - cell(window, 0, 0)[0], slot(window, 0)
    assert sum(window.pixel(150, 450)) > 330
    window.press("start")
    window.wait(2)
    assert side > 1.3 * (cell(window, 1, 0)[0] - cell(window, 0, 0)[0])
    assert slot(window, 0) == tray


def test_a_long_core_is_a_row_of_square_ones(window):
    window.play({"mode": "siege", "ground": ["........"] * 3 + ["..CCCC.."] * 2 + ["........"] * 3})
    left, between, right = (window.pixel(*cell(window, column, 3.5))[1] for column in (2.5, 3.5, 4.5))
    assert min(left, right) > between + 60


def test_a_blast_shows_all_its_pay_as_one_figure(window, monkeypatch):
    said = []
    monkeypatch.setattr(Effects, "text", lambda _, text, *place: said.append(text))
    crowd = [{"prefab": "plodder", "position": [460 + 40 * n, 230], "chase": {"speed": 0}} for n in range(3)]
    game = window.play({
        "mode": "siege",
        "ground": ["XXXX....", *["........"] * 6, "...CC..."],
        "queue": "I",
        "masonry": {"kills_per_piece": 1},
        "stages": [{"pieces": 3, "spawn": [*crowd, STRAGGLER]}, {"spawn": [STRAGGLER]}],
    })  # fmt: skip
    window.press("start")
    window.key("KEY_1")
    window.click(*cell(window, 5, 0))
    window.wait(1.5)
    assert game.progress.counts["blasted"] == 3
    assert [text for text in said if "piece" in text] == ["+4 pieces"]


def test_robots_that_share_a_cell_get_a_badge(window):
    game = window.play(WORKSHOP | {"workshop": {}})
    (_, (_, first)), (_, (_, second)) = game.world.query(Garrisoned, Position)
    badge = window.at(first.x + 20.5, first.y + 13)
    assert min(window.pixel(*badge)) < 220
    second.x, second.y = first.x, first.y
    window.wait(1)
    assert min(window.pixel(*badge)) > 220
