"""Tiles in the real window."""

import numpy as np
import pytest

from game.ui.modes.tiles.occlusion import unburied
from systems.core.rng import Rng
from tests.tiles.test_sandbox import BLUE_ON_RED, NOTHING, ONLY_RED, THREE_TILES, colors

YELLOW, BLUE = (255, 255, 0), (0x33, 0x66, 0xFF)


def shown(window, x, y):
    return window.pixel(*window.at(x, y))


def texts(window, monkeypatch):
    """Every line of text in the next frame."""
    drawn, canvas = [], type(window.app.canvas)
    with monkeypatch.context() as patch:
        patch.setattr(canvas, "text", lambda self, text, *_, **__: drawn.append(text) or 0)
        window.frames()
        window.draw()
    window.frames()
    return drawn


def test_a_border_lies_just_outside_its_tile_and_above_all_tiles(window):
    window.play(THREE_TILES)
    window.click(*window.at(*ONLY_RED))
    window.move(*window.at(*NOTHING))
    # The red tile covers x from 10 to 109, and the blue one lies over its right edge.
    assert [x for x in range(-3, 125) if shown(window, x, 70) == YELLOW] == [*range(10), *range(110, 120)]
    assert [y for y in range(10, 195) if shown(window, 15, y) == YELLOW] == [*range(20, 30), *range(180, 190)]
    window.key("KEY_2")
    window.click(*window.at(*NOTHING))
    assert shown(window, 115, 70) == BLUE


def test_the_radio_buttons_and_buttons_work_and_spare_the_borders(window):
    game = window.play(THREE_TILES)
    assert shown(window, *BLUE_ON_RED) == BLUE
    window.press("Lower")
    window.click(*window.at(*BLUE_ON_RED))
    window.wait(0.5)
    assert shown(window, *BLUE_ON_RED) == window.view.context.theme.color("red")[:3]
    window.key("LCTRL+Z")
    assert (shown(window, *BLUE_ON_RED), game.state()["tool"]) == (BLUE, "lower")
    window.press("Highlight")
    window.click(*window.at(*ONLY_RED))
    for button in ("Remove all", "Add top", "Add bottom"):
        window.press(button)
    assert [tile["highlighted"] for tile in game.state()["tiles"]] == [False, True, False, False, False]
    assert "5 tiles" in window.title
    window.press("Clear")
    assert colors(game) == []
    assert shown(window, *NOTHING) == window.view.context.theme.sunken[:3]


def test_the_tile_under_the_pointer_is_written_out(window, monkeypatch):
    window.play(THREE_TILES)
    window.move(*window.at(*ONLY_RED))
    assert "x = 10, y = 30, width = 100, height = 150, color = red" in texts(window, monkeypatch)


def test_the_side_view_lists_the_stack_from_the_top(window, pond, monkeypatch):
    window.play(pond)
    drawn = texts(window, monkeypatch)
    assert [text for text in drawn if text in pond["target"]] == ["pond", "lawn", "dot"]
    assert "3 tiles, 1 buried (hollow)" in drawn


def test_a_puzzle_is_won_by_following_hints_and_ends_like_its_goal(window, pond, monkeypatch):
    game = window.play(pond | {"tools": ["lower"]})
    across = window.view._layout.goal.x - window.view._layout.table.x
    x, y = window.at(50, 50)
    assert window.pixel(x, y) != window.pixel(x + across, y)
    for words in ("Lower “pond”. 2 moves to go.", "Lower “lawn”. 1 move to go."):
        window.press("Hint")
        assert words in texts(window, monkeypatch)
        window.click(*window.at(game.state()["hint"]["x"], game.state()["hint"]["y"]))
    assert game.status == "won"
    window.wait(0.3)
    assert window.view.headline() == "Picture perfect"
    assert window.pixel(x, y) == window.pixel(x + across, y)


@pytest.mark.parametrize("longest", [30, 300])
def test_only_buried_boxes_are_left_undrawn(longest):
    corners = np.floor(Rng(1).randoms(4000).reshape(-1, 2) * 300)
    boxes = np.hstack([corners, corners + 1 + np.floor(Rng(2).randoms(4000).reshape(-1, 2) * longest)])
    topmost = np.full((600, 600), -1)
    for place, (left, top, right, bottom) in enumerate(boxes.astype(int)):
        topmost[top:bottom, left:right] = place
    seen, truly = unburied(boxes.astype(int), (600, 600)).tolist(), set(np.unique(topmost).tolist()) - {-1}
    assert seen == sorted(seen)
    assert truly <= set(seen)
    assert len(seen) < 2.5 * len(truly)
