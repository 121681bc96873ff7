import pytest

from systems.builder import hints


def hint(puzzle):
    puzzle.tap("hint")
    while puzzle["hint"] == {"advice": "thinking"}:
        puzzle.game.step(10)
    return puzzle["hint"]


def follow(puzzle, advice):
    game, piece = puzzle.game, next(piece for piece in puzzle["pieces"] if piece["id"] == advice["id"])
    if advice["advice"] == "remove":
        puzzle.drag(piece["minos"][0], (600, 670))
        return
    game.move(*piece["minos"][0])
    game.button_down()
    for attempt in range(8):
        game.tap("turn")
        if attempt == 4:
            game.tap("flip")
        game.step()
        minos = puzzle.copies[-1]["minos"]
        dx, dy = (wanted - now for wanted, now in zip(min(advice["minos"]), min(minos), strict=True))
        if sorted([x + dx, y + dy] for x, y in minos) == sorted(advice["minos"]):
            break
    game.move(minos[0][0] + dx, minos[0][1] + dy)
    game.button_up()
    game.step()


def test_a_hint_builds_on_what_is_placed_and_goes_once_it_is_followed(table):
    puzzle = table(target=["XXXX"] * 3, stock={"I": 1, "O": 2})
    puzzle.put("O", 0, 1)
    advice = hint(puzzle)
    assert (advice["name"], advice["cells"]) == ("I", [[0, 0], [1, 0], [2, 0], [3, 0]])
    puzzle.put("I", 6, 0)
    assert puzzle["hint"] == advice | {"id": puzzle.copies[-1]["id"]}
    puzzle.drag(puzzle.cell(6, 0), puzzle.cell(0, 0))
    assert puzzle["hint"] is None


def test_the_piece_that_must_go_need_not_be_the_newest(table):
    puzzle = table(target=["X" * 8] * 2, stock={"O": 4})
    puzzle.put("O", 1, 0)
    puzzle.put("O", 6, 0)
    assert hint(puzzle) == {"advice": "remove", "name": "O", "id": puzzle.copies[0]["id"]}


def test_a_piece_that_sticks_out_must_go(table):
    puzzle = table(target=["XXXX"] * 2)
    puzzle.put("O", 3, 0)
    assert hint(puzzle)["id"] == puzzle.copies[0]["id"]


@pytest.mark.parametrize(
    ("level", "start"),
    [
        ({"target": ["X" * 10] * 2, "stock": {"O": 5}}, [("O", 1, 0), ("O", 7, 0), ("O", 12, 0)]),
        ({"extends": "builder/chocolate-bar"}, [("X", 1, 0), ("P", 5, 2)]),
    ],
)
def test_following_hints_wins_from_a_bad_start(table, level, start):
    puzzle = table(**level)
    for piece in start:
        puzzle.put(*piece)
    for _ in range(20):
        if puzzle["status"] == "playing":
            follow(puzzle, hint(puzzle))
    assert puzzle["status"] == "won"
    assert puzzle.game.mode.stars(puzzle.game) == 1


def test_asking_twice_costs_one_hint_and_undo_does_not_refund_it(table):
    puzzle = table(target=["XXXX"] * 2, stock={"O": 2})
    puzzle.put("O", 0, 0)
    assert hint(puzzle) == hint(puzzle)
    puzzle.tap("undo")
    puzzle.put("O", 0, 0)
    puzzle.put("O", 2, 0)
    assert (puzzle["target"]["hints_taken"], puzzle.game.mode.stars(puzzle.game)) == (1, 2)


def test_a_target_that_cannot_be_covered_is_called_so(table):
    assert hint(table(target=["X" * 7] * 4, stock=1)) == {"advice": "impossible"}


def test_a_search_that_runs_out_of_time_blames_nothing(table, monkeypatch):
    monkeypatch.setattr(hints, "THINKING_TICKS", 2)
    puzzle = table(target=["X" * 60] * 60)
    puzzle.put("O", 0, 0)
    assert hint(puzzle) == {"advice": "unknown"}
    assert puzzle["target"]["hints_taken"] == 0


def test_a_search_goes_on_from_a_snapshot_exactly_as_it_would_have(table):
    first, second = (table(target=["X" * 30] * 30) for _ in range(2))
    first.tap("hint")
    first.game.step()
    assert first["hint"] == {"advice": "thinking"}
    second.game.restore(first.game.snapshot())
    for _ in range(100):
        first.game.step()
        second.game.step()
        assert first.game.hash == second.game.hash
    assert first["hint"]["advice"] == "place"


def test_a_hint_asked_for_with_a_piece_in_hand_goes_when_that_piece_covers_it(table):
    puzzle = table(target=["XXXX"] * 2, stock={"O": 2})
    puzzle.put("O", 0, 0)
    puzzle.game.button_down()
    assert [0, 0] in hint(puzzle)["cells"]
    puzzle.game.button_up()
    puzzle.game.step()
    assert puzzle["hint"] is None
