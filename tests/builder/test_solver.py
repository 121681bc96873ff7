import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game import Game, load_level
from game.level import catalogue
from game.modes.builder import counting
from systems.builder.exact_cover import WORK_PER_TICK, ExactCoverSearch
from systems.builder.puzzle import puzzle_of

PENTOMINOES = {"pieces": "pentominoes", "stock": 1, "flip": True}
DOMINOES = {"pieces": {"domino": ["XX"]}}


def box(columns, rows):
    return ["X" * columns] * rows


def solve(count=True, seconds=600, **keys):
    with Game(load_level({"mode": "builder", **keys}), seed=1) as game:
        return game.mode.solve(game, count, seconds)


@pytest.mark.parametrize(
    ("keys", "tilings"),
    [
        ({"target": box(4, 4)}, 117),
        ({"target": box(4, 4), "flip": True}, 117),
        ({"target": box(4, 6)}, 2003),
        ({"target": box(20, 3), **PENTOMINOES}, 8),
        ({"target": box(10, 6), **PENTOMINOES}, 9356),
        ({"target": box(7, 4), "stock": 1}, 0),
        ({"target": box(8, 8), **DOMINOES}, 12_988_816),
        # A strip two wide has a Fibonacci number of tilings: this one is beyond 64 bits.
        ({"target": box(99, 2), **DOMINOES}, 354_224_848_179_261_915_075),
        ({"target": box(1, 2), "turn_degrees": 180, **DOMINOES}, 0),
    ],
)
def test_known_counts(keys, tilings):
    verdict = solve(**keys)
    assert (verdict.solvable, verdict.count) == (tilings > 0, tilings)


def test_keys_beyond_64_bits_and_split_generations_count_the_same(monkeypatch):
    monkeypatch.setattr(counting, "_LARGEST_GENERATION", 40)
    assert solve(target=box(4, 6)).count == 2003
    assert solve(target=box(10, 10), pieces={"bar": ["X" * 10]}).count == 2


def test_a_solution_covers_the_target_with_the_stock():
    solution = solve(count=False, target=box(10, 6), **PENTOMINOES).solution
    assert sorted(piece["name"] for piece in solution) == sorted("FILNPTUVWXYZ")
    cells = sorted(cell for piece in solution for cell in piece["cells"])
    assert cells == [[x, y] for x in range(10) for y in range(6)]


@pytest.mark.parametrize(
    "keys",
    [
        {"target": box(40, 40)},
        {"target": box(25, 25), "pieces": "pentominoes"},
        {"target": box(28, 20), "stock": 20},
    ],
)
def test_the_search_does_not_lose_itself_in_a_large_target(table, keys):
    puzzle = puzzle_of(table(**keys).game.world)
    assert ExactCoverSearch(puzzle, puzzle.target, puzzle.left_after(), []).advance(60 * WORK_PER_TICK)


def test_the_chessboard_argument_settles_what_no_search_could():
    corners_cut = ["." + "X" * 39, *box(40, 38), "X" * 39 + "."]
    assert solve(count=False, seconds=0, target=corners_cut, **DOMINOES).solvable is False
    assert solve(count=False, seconds=0, target=box(14, 10), stock=5).solvable is False


@pytest.mark.parametrize("count", [True, False])
def test_running_out_of_time_is_never_called_unsolvable(count):
    verdict = solve(count, seconds=0, target=box(40, 40), pieces="pentominoes")
    assert (verdict.solvable, verdict.count) == (None, None)


def test_a_sandbox_is_no_puzzle():
    with pytest.raises(ValueError, match="nothing to solve"):
        solve()


def tilings_by_brute_force(cells, outlines, stock):
    if not cells:
        return 1
    (x, y), total = min(cells), 0
    for name, outline in outlines:
        piece = {(x + dx - min(outline)[0], y + dy - min(outline)[1]) for dx, dy in outline}
        if stock[name] and piece <= cells:
            total += tilings_by_brute_force(cells - piece, outlines, stock | {name: stock[name] - 1})
    return total


@settings(max_examples=60)
@given(
    holes=st.sets(st.tuples(st.integers(0, 4), st.integers(0, 2)), max_size=7),
    counts=st.tuples(*[st.integers(0, 3)] * 4),
    upright=st.booleans(),
)
def test_search_and_count_agree_with_brute_force(holes, counts, upright):
    pieces = {"dot": ["X"], "bar": ["XX"], "elbow": ["XX", "X."], "tee": ["XXX", ".X."]}
    stock = dict(zip(pieces, counts, strict=True))
    outlines = set()
    for name, rows in pieces.items():
        for _ in range(4):
            rows = list(zip(*rows[::-1], strict=True))
            outlines.add(
                (name, tuple((x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "X"))
            )
    cells = {(x, y) for x in range(5) for y in range(3)} - holes
    target = ["".join(".X"[(x, y) in cells] for x in range(5)) for y in range(3)]
    if upright:
        target = ["".join(column) for column in zip(*target, strict=True)]
    expected = tilings_by_brute_force(cells, outlines, stock)
    with Game(load_level({"mode": "builder", "target": target, "pieces": pieces, "stock": stock})) as game:
        assert game.mode.solve(game, False, 600).solvable == (expected > 0)
        assert counting.count_tilings(puzzle_of(game.world), lambda: True) == expected


@pytest.mark.parametrize(
    "keys", [{"turn_degrees": 15, "snap": False}, {"turn_degrees": -90}, {"turn_degrees": 7}]
)
def test_the_bot_wins_by_real_drags_from_a_table_in_any_state(table, keys):
    puzzle = table(target=[".X.", ".X.", "XX.", "XXX", "..X"], stock={"L": 2}, flip=True, **keys)
    puzzle.put("L", 1, 1)
    puzzle.game.button_down()
    puzzle.game.attach(puzzle.game.mode.bot(puzzle.game))
    puzzle.game.step(600)
    assert puzzle["status"] == "won"


@pytest.mark.parametrize(("difficulty", "area"), [("easy", 16), ("medium", 28), ("hard", 45)])
def test_generated_puzzles_follow_the_seed_and_can_all_be_solved(table, difficulty, area):
    puzzles = [table(f"builder/endless-{difficulty}", seed) for seed in (0, *range(12))]
    targets = [tuple(puzzle["target"]["rows"]) for puzzle in puzzles]
    assert targets[0] == targets[1]
    assert len(set(targets)) == 12
    for puzzle in puzzles:
        assert puzzle["target"]["area"] == area
        assert len(puzzle.game.mode.solve(puzzle.game, False, 600).solution) == sum(puzzle["stock"].values())


def test_at_least_twenty_silhouettes_ship():
    targets = {load_level(listing.id).target for listing in catalogue("builder")}
    assert len(targets - {None}) >= 20


def test_a_count_that_is_cut_short_keeps_the_tiling_that_was_found():
    verdict = solve(seconds=0, target=box(4, 4))
    assert (verdict.solvable, verdict.count, len(verdict.solution)) == (True, None, 4)
