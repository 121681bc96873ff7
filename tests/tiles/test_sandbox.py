"""The sandbox's rules, through `Game`."""

from pathlib import Path

import pytest

from components.tiles.table import Patch
from systems.tiles import adding

THREE_TILES = Path(__file__).with_name("three-tiles.json")
RED, GREEN, BLUE = "red", "green", "#3366ff"
ONLY_RED, ONLY_GREEN, BLUE_ON_RED, BLUE_ON_GREEN, NOTHING = (
    (15, 100),
    (25, 12),
    (80, 50),
    (65, 22),
    (500, 400),
)


@pytest.fixture
def game(play):
    return play(THREE_TILES)


def use(game, tool, *points):
    game.tap(tool)
    for point in points:
        game.click(*point)
    game.step()


def colors(game):
    return [tile["color"] for tile in game.state()["tiles"]]


def lit(game):
    return [tile["color"] for tile in game.state()["tiles"] if tile["highlighted"]]


def test_twenty_random_tiles_are_each_added_at_the_bottom(play):
    tiles = play("tiles/sandbox", seed=1).state()["tiles"]
    assert len(tiles) == 20
    assert [tile["id"] for tile in tiles] == sorted((tile["id"] for tile in tiles), reverse=True)
    assert all(len({tile[key] for tile in tiles}) > 4 for key in ("x", "y", "width", "height", "color"))
    assert all(0 <= t["x"] <= 960 - t["width"] and 0 <= t["y"] <= 480 - t["height"] for t in tiles)
    assert (
        tiles == play("tiles/sandbox", seed=1).state()["tiles"] != play("tiles/sandbox", 2).state()["tiles"]
    )


def test_listed_tiles_keep_their_order_above_random_ones(play, game):
    assert colors(game) == [RED, GREEN, BLUE]
    assert colors(play({"extends": str(THREE_TILES), "random_tiles": 2, "colors": ["pink"]})) == [
        *("pink", "pink"),
        *(RED, GREEN, BLUE),
    ]


@pytest.mark.parametrize(
    ("point", "covered"),
    [(point, True) for point in [(20, 10), (69, 10), (20, 24), (69, 24), (69.9, 24.9)]]
    + [(point, False) for point in [(19, 10), (20, 9), (70, 24), (69, 25), (19.9, 10)]],
)
def test_a_tile_has_its_left_and_top_edges_only(play, point, covered):
    game = play({"mode": "tiles", "tiles": [{"x": 20, "y": 10, "width": 50, "height": 15}]})
    use(game, "remove", point)
    assert (colors(game) == []) == covered


@pytest.mark.parametrize(
    ("tool", "point", "left"),
    [
        ("highlight", BLUE_ON_RED, [RED, GREEN, BLUE]),
        ("raise", ONLY_RED, [GREEN, BLUE, RED]),
        ("raise", BLUE_ON_RED, [RED, GREEN, BLUE]),
        ("lower", BLUE_ON_RED, [BLUE, RED, GREEN]),
        ("remove", BLUE_ON_RED, [RED, GREEN]),
        ("remove_all", BLUE_ON_RED, [GREEN]),
        ("remove_all", BLUE_ON_GREEN, [RED]),
    ],
)
def test_a_tool_acts_on_the_topmost_tile(game, tool, point, left):
    use(game, tool, point)
    assert colors(game) == left


def test_borders_add_up_and_stay_while_tiles_are_added(game):
    use(game, "highlight", BLUE_ON_RED, ONLY_GREEN, ONLY_GREEN, NOTHING)
    for action in ("add_top", "add_bottom", "raise"):
        use(game, action)
    assert lit(game) == [GREEN, BLUE]


@pytest.mark.parametrize("point", [ONLY_RED, NOTHING])
@pytest.mark.parametrize("tool", ["raise", "lower", "remove", "remove_all"])
def test_a_click_with_another_tool_takes_all_borders_away(game, tool, point):
    use(game, "highlight", BLUE_ON_RED, ONLY_GREEN)
    use(game, tool, point)
    assert lit(game) == []


def test_the_buttons_add_at_either_end_and_clear(game):
    before = game.state()["tiles"]
    use(game, "add_top")
    assert game.state()["tiles"][:-1] == before
    use(game, "add_bottom")
    assert game.state()["tiles"][1:-1] == before
    use(game, "clear")
    assert colors(game) == []
    use(game, "add_bottom")
    assert len(colors(game)) == 1


def test_a_full_table_takes_no_more(game, monkeypatch):
    monkeypatch.setattr(adding, "MAX_ENTITIES", 3)
    use(game, "add_top")
    assert len(colors(game)) == 3
    assert game.events_of(adding.TableFull)


@pytest.mark.parametrize("tool", ["highlight", "raise", "lower", "remove", "remove_all"])
def test_a_click_on_no_tile_does_nothing(game, tool):
    before = game.state()["tiles"]
    use(game, tool, NOTHING, (-1e9, 1e9))
    assert game.state()["tiles"] == before
    assert not game.history.can_undo


def test_a_click_that_changes_nothing_is_no_move(game):
    use(game, "raise", BLUE_ON_RED)
    use(game, "lower", ONLY_RED)
    game.click(*BLUE_ON_RED, "right")
    game.step()
    assert (colors(game), game.state()["moves"]) == ([RED, GREEN, BLUE], 0)


def test_the_text_form_and_the_trace(game):
    red = "x = 10, y = 30, width = 100, height = 150, color = red"
    assert str(Patch(10, 30, 100, 150, "red")) == red
    assert list(game.mode.trace(game))[:2] == [red, "x = 20, y = 10, width = 50, height = 15, color = green"]
    use(game, "raise", ONLY_RED)
    assert list(game.mode.trace(game)) == [f"raise: {red}"]


def test_undo_and_redo_pass_through_every_change_and_keep_the_tool(game):
    seen = [game.state()["tiles"]]
    for action, *points in [("highlight", ONLY_RED), ("lower", BLUE_ON_RED), ("add_top",), ("clear",)]:
        use(game, action, *points)
        seen.append(game.state()["tiles"])
    for action, states in (("undo", seen[-2::-1]), ("redo", seen[1:])):
        for tiles in states:
            use(game, action)
            assert (game.state()["tiles"], game.state()["tool"]) == (tiles, "lower")


def test_a_tool_that_the_level_lacks_cannot_be_chosen(play):
    game = play({"extends": str(THREE_TILES), "tools": ["lower", "raise"]})
    use(game, "remove", BLUE_ON_RED)
    assert colors(game) == [BLUE, RED, GREEN]


def test_ten_thousand_tiles_can_be_dug_and_undone(play):
    game = play("tiles/ten-thousand")
    before = game.state()["tiles"]
    under = [t for t in before if 0 <= 400 - t["x"] < t["width"] and 0 <= 200 - t["y"] < t["height"]]
    use(game, "remove_all", (400, 200))
    assert len(colors(game)) == 10_000 - len(under) < 9_999
    use(game, "undo")
    assert game.state()["tiles"] == before


@pytest.mark.parametrize("tool", ["highlight", "raise", "remove_all"])
def test_undo_rebuilds_few_of_many_tiles(play, monkeypatch, tool):
    game = play({"mode": "tiles", "random_tiles": 2000, "sides": [20, 80]})
    before, rebuilt, recreate = game.state()["tiles"], [], game.world.recreate
    use(game, tool, (400, 200))
    monkeypatch.setattr(game.world, "recreate", lambda *parts: rebuilt.append(recreate(*parts)))
    use(game, "undo")
    assert game.state()["tiles"] == before
    assert 0 < len(rebuilt) <= 130
