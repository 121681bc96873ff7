import pytest

from game import LevelError, load_level

TWO_SQUARES = ["XXXX", "XXXX"]


def test_pieces_snap_to_the_target_and_covering_it_wins(table):
    puzzle = table(target=TWO_SQUARES)
    x, y = puzzle.cell(0, 0)
    puzzle.take("O", (x + 0.4 * puzzle.size, y - 0.4 * puzzle.size))
    assert (puzzle.copies[0]["minos"][0], puzzle["status"], puzzle["score"]) == ([x, y], "playing", 4)
    puzzle.put("O", 2, 0)
    assert puzzle["status"] == "won"
    puzzle.tap("undo")
    assert (puzzle["status"], len(puzzle.copies)) == ("playing", 1)


@pytest.mark.parametrize(
    ("extra", "fault"), [((1, 0), "misfits"), ((3, 1), "misfits"), ((6, 0), "spares")], ids=str
)
def test_a_piece_that_overlaps_sticks_out_or_is_spare_holds_back_the_win(table, extra, fault):
    puzzle = table(target=TWO_SQUARES)
    puzzle.put("O", 0, 0)
    puzzle.put("O", *extra)
    puzzle.put("O", 2, 0)
    assert puzzle["status"] == "playing"
    assert puzzle["target"][fault]
    puzzle.drag(puzzle.cell(extra[0] + (extra[0] > 1), extra[1]), (600, 650))
    assert puzzle["status"] == "won"


@pytest.mark.parametrize(("error", "status"), [(0.2, "won"), (0.4, "playing")])
def test_without_snapping_near_enough_counts(table, error, status):
    puzzle = table(target=["XX", "XX"], snap=False)
    x, y = puzzle.cell(error, 0)
    puzzle.take("O", (x, y))
    assert (puzzle.copies[0]["minos"][0], puzzle["status"]) == (pytest.approx([x, y]), status)


def test_a_tilted_piece_does_not_cover(table):
    puzzle = table(target=["X"], pieces={"dot": ["X"]}, turn_degrees=30)
    puzzle.put("dot", 0, 0, turns=2)
    assert puzzle["status"] == "playing"
    puzzle.turn(puzzle.cell(0, 0))
    assert puzzle["status"] == "won"


def test_stock_runs_out_and_comes_back_from_the_bin_or_the_shelf(table):
    puzzle = table(target=TWO_SQUARES, stock={"O": 1, "I": None})
    assert puzzle["stock"] == {"I": None, "O": 1, "T": 0, "S": 0, "Z": 0, "J": 0, "L": 0}
    for away in ((600, 650), (600, 20)):
        puzzle.put("O", 0, 0)
        puzzle.put("O", 2, 0)
        assert (len(puzzle.copies), puzzle["stock"]["O"]) == (1, 0)
        puzzle.drag(puzzle.cell(0, 0), away)
        assert (len(puzzle.copies), puzzle["stock"]["O"]) == (0, 1)


def test_a_small_x_draws_a_cell_too(table):
    assert (
        table(target=["xX"], pieces={"a": ["xx"]})["hash"]
        == table(target=["XX"], pieces={"a": ["XX"]})["hash"]
    )


def test_a_level_can_limit_the_moves(table):
    puzzle = table(target=TWO_SQUARES, lose={"moves": 2})
    puzzle.put("O", 0, 0)
    puzzle.put("O", 1, 0)
    assert puzzle["status"] == "lost"


@pytest.mark.parametrize(
    "keys",
    [
        {"target": ["X" * 100] * 100},
        {"target": ["X" * 60], "pieces": "pentominoes"},
        {"target": ["X" * 100] * 100, "pieces": {f"p{n}": ["X" * 10] * 10 for n in range(40)}},
    ],
)
def test_the_largest_levels_still_fit_their_bands(table, keys):
    puzzle = table(**keys)
    (top, bottom), rows = puzzle["bands"]["middle"], keys["target"]
    first, last = puzzle.cell(-0.5, -0.5), puzzle.cell(len(rows[0]) - 0.5, len(rows) - 0.5)
    assert 0 <= first[0] < last[0] <= 1280
    assert top <= first[1] < last[1] <= bottom
    minos = [tuple(mino) for model in puzzle.models.values() for mino in model["minos"]]
    assert len(set(minos)) == len(minos)
    assert all(0 < x < 1280 and 0 < y < top for x, y in minos)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"target": ["XX", "X", "XX"]}, "1 cell, but the others have 2"),
        ({"target": ["X#"]}, 'not "#"'),
        ({"target": []}, "is empty"),
        ({"target": ["X" * 1001]}, "grid limit is 1,000 by 1,000"),
        ({"pieces": {}}, "1 to 40 kinds"),
        ({"pieces": {"gap": ["X.X"]}}, "joined"),
        ({"pieces": {"none": {"shape": [".."]}}, "target": ["X"]}, "is empty"),
        ({"pieces": "pentominos"}, "pentominoes"),
        ({"stock": {"Q": 1}}, 'no piece "Q"'),
        ({"generate": "easy", "stock": 1}, 'cannot go with "stock"'),
        ({"picture": [{"name": "Q", "at": [1, 1]}]}, 'no piece "Q"'),
        ({"picture": [{"name": "O", "at": [1, 14]}]}, "bottom band"),
        ({"picture": [{"name": "O", "at": [1, 1]}], "stock": 0}, 'more than "stock" allows'),
        ({"picture": [{"name": "S", "at": [1, 1], "flipped": True}]}, '"flip": true'),
    ],
)
def test_a_faulty_level_says_what_is_wrong(keys, words):
    with pytest.raises(LevelError, match=words):
        load_level({"mode": "builder", **keys})


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"target": ["XXXXXX"]}, "no choice from the stock"),
        ({"target": TWO_SQUARES, "stock": {"O": 1}}, "only 4 minos"),
        (
            {"target": ["XXXXXXX"], "pieces": {"a": ["XX"], "b": ["XXX"]}, "stock": {"a": 1, "b": 2}},
            "no choice",
        ),
        ({"target": ["XXXXXXX"], "pieces": {"a": ["XX"], "b": ["XXX"]}, "stock": 2}, None),
    ],
)
def test_a_target_whose_area_the_stock_cannot_make_gets_a_warning(keys, words):
    warnings = load_level({"mode": "builder", **keys}).warnings
    assert [words in str(warning) for warning in warnings] == ([True] if words else [])


def test_a_turn_that_swings_a_piece_over_the_shelf_keeps_it(table):
    puzzle = table(target=["X" * 8] * 8)
    end = (100, puzzle["bands"]["middle"][0] + puzzle.size / 2 + 1)
    puzzle.take("I", end)
    puzzle.turn(puzzle.copies[0]["minos"][0])
    assert [copy["angle"] for copy in puzzle.copies] == [90]
