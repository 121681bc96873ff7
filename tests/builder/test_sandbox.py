import math

import numpy as np
import pytest


def test_seven_models_lie_in_the_top_of_three_bands(table):
    sandbox = table()
    top, middle, bottom = (sandbox["bands"][band] for band in ("top", "middle", "bottom"))
    assert 0 == top[0] < top[1] == middle[0] < middle[1] == bottom[0] < bottom[1]
    assert sorted(sandbox.models) == sorted("IOTSZJL")
    for model in sandbox.models.values():
        assert len(model["minos"]) == 4
        assert all(sandbox.size / 2 <= y <= top[1] - sandbox.size / 2 for _, y in model["minos"])


def test_models_are_never_moved_turned_or_deleted(table):
    sandbox = table(flip=True)
    models = sandbox.models
    for model in models.values():
        sandbox.turn(model["minos"][1])
        sandbox.tap("flip")
        sandbox.drag(model["minos"][0], (600, sandbox["bands"]["bottom"][0] + 20))
    sandbox.tap("clear")
    assert (sandbox.models, sandbox.copies) == (models, [])


def test_dragging_a_model_drags_a_copy_and_dragging_a_copy_moves_it(table):
    sandbox = table()
    minos = np.array(sandbox.models["T"]["minos"])
    near, far = np.array([7, 201]), np.array([100, 300])
    sandbox.drag(minos[2] + 3, minos[2] + 3 + near)
    assert [copy["minos"] for copy in sandbox.copies] == [(minos + near).tolist()]
    sandbox.drag(minos[0] + near, minos[0] + far)
    assert [copy["minos"] for copy in sandbox.copies] == [(minos + far).tolist()]


def test_a_mere_click_on_a_model_or_the_table_leaves_nothing(table):
    sandbox = table()
    sandbox.game.click(*sandbox.models["O"]["minos"][0])
    sandbox.drag((600, 400), (700, 400))
    assert sandbox.copies == []
    assert not sandbox.game.history.can_undo


def test_the_topmost_is_taken_and_comes_to_the_top(table):
    sandbox = table()
    sandbox.take("I", (400, 300))
    sandbox.take("O", (400, 300))
    sandbox.drag((400, 300), (405, 300))
    assert [(copy["name"], copy["minos"][0]) for copy in sandbox.copies] == [
        ("I", [400, 300]),
        ("O", [405, 300]),
    ]
    sandbox.drag((400 + 3 * sandbox.size, 300), (401 + 3 * sandbox.size, 300))
    assert [copy["name"] for copy in sandbox.copies] == ["O", "I"]


@pytest.mark.parametrize("degrees", [90, 15, 37.5])
def test_a_right_click_turns_counter_clockwise_about_the_centre_of_that_mino(table, degrees):
    sandbox = table(turn_degrees=degrees)
    sandbox.take("I", (400, 300))
    sandbox.turn((400 + sandbox.size + 9, 300 - 7))
    along = np.array([math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))]) * sandbox.size
    expected = [(400 + sandbox.size, 300) + step * along for step in (-1, 0, 1, 2)]
    assert np.allclose(sandbox.copies[0]["minos"], expected)


def test_a_tilted_copy_is_hit_by_its_true_outline(table):
    sandbox = table(turn_degrees=45)
    sandbox.take("I", (400, 400))
    sandbox.turn((400, 400))
    corner, tip = 0.45 * sandbox.size, 0.65 * sandbox.size
    sandbox.drag((400 - corner, 400 + corner), (100, 300))
    assert sandbox.copies[0]["minos"][0] == [400, 400]
    sandbox.drag((400 - tip, 400), (410 - tip, 400))
    assert sandbox.copies[0]["minos"][0] == [410, 400]


@pytest.mark.parametrize(("overlap", "left"), [(0, 1), (0.5, 0), (500, 0)])
def test_a_copy_that_ends_a_move_over_the_bottom_band_is_deleted(table, overlap, left):
    sandbox = table()
    sandbox.take("I", (400, 300))
    sandbox.drag((400, 300), (400, sandbox["bands"]["bottom"][0] - sandbox.size / 2 + overlap))
    assert len(sandbox.copies) == left


def test_a_turn_that_puts_one_corner_in_the_bottom_band_deletes(table):
    sandbox = table(turn_degrees=15)
    resting = (400, sandbox["bands"]["bottom"][0] - sandbox.size / 2 - 1)
    sandbox.take("I", resting)
    assert len(sandbox.copies) == 1
    sandbox.turn(resting)
    assert sandbox.copies == []


def test_passing_through_the_bottom_band_is_safe_even_with_a_turn_there(table):
    sandbox = table()
    game = sandbox.game
    game.move(*sandbox.models["L"]["minos"][0])
    game.button_down()
    game.click(500, sandbox["bands"]["bottom"][0] + 30, "right")
    game.step(5)
    game.move(500, 300)
    game.button_up()
    game.step()
    assert [(copy["minos"][0], copy["angle"]) for copy in sandbox.copies] == [([500, 300], 90)]


def test_a_copy_dropped_out_of_sight_comes_back_to_the_edge(table):
    sandbox = table()
    sandbox.take("I", (-900, 300))
    assert sandbox.copies[0]["minos"][0] == [sandbox.size / 2, 300]


@pytest.mark.parametrize("allowed", [True, False])
def test_a_flip_mirrors_about_the_mino_under_the_pointer_if_the_level_allows(table, allowed):
    sandbox = table(flip=allowed, turn_degrees=15)
    sandbox.take("J", (400, 300), turns=2)
    before = np.array(sandbox.copies[0]["minos"])
    sandbox.tap("flip")
    assert np.allclose(sandbox.copies[0]["minos"], before * (-1, 1) + (800, 0) if allowed else before)


def test_the_player_may_switch_the_grid_on(table):
    sandbox = table()
    sandbox.tap("snap")
    sandbox.take("O", (403, 297))
    assert sandbox.copies[0]["minos"][0] == [400, 304]
    sandbox.tap("undo")
    assert sandbox["snap"]


def test_undo_and_redo_go_through_every_kind_of_move(table):
    sandbox = table(flip=True)
    moves = [
        lambda: sandbox.take("S", (400, 300), turns=1),
        lambda: sandbox.turn((400, 300)),
        lambda: sandbox.tap("flip"),
        lambda: sandbox.take("T", (600, 300)),
        lambda: sandbox.drag((400, 300), (400, 650)),
        lambda: sandbox.tap("clear"),
    ]
    seen = [sandbox["pieces"]]
    for move in moves:
        move()
        seen.append(sandbox["pieces"])
    for action, expected in [("undo", each) for each in seen[-2::-1]] + [("redo", each) for each in seen[1:]]:
        assert sandbox["pieces"] != expected
        sandbox.tap(action)
        assert sandbox["pieces"] == expected
