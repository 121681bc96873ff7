"""Winning, par, stars and hints, through `Game`."""

import json

import pytest

from game.cli import main
from game.unattended import attach_bot, play_out
from systems.tiles import hints, par_finding
from tests.tiles.test_sandbox import use

MIDDLE, POND, LAWN = (50, 50), (25, 25), (5, 5)


def hint(game):
    game.tap("hint")
    game.step()
    while game.state()["hint"]["advice"] == "thinking":
        game.step()
    return game.state()["hint"]


def test_making_the_picture_wins_and_undo_reopens_it(play, pond):
    game = play(pond)
    use(game, "lower", POND)
    assert game.status == "playing"
    use(game, "lower", LAWN)
    assert (game.status, game.state()["moves"], game.mode.stars(game)) == ("won", 2, 3)
    use(game, "undo")
    assert (game.status, game.state()["moves"]) == ("playing", 1)


@pytest.mark.parametrize("tool", ["lower", "remove"])
def test_any_stack_that_looks_the_same_wins(play, pond, tool):
    game = play(pond | {"target": ["lawn"]})
    use(game, tool, POND)
    assert game.status == "won"


def test_tiles_of_one_colour_stand_in_for_each_other(play, pond):
    twin = pond["tiles"][2] | {"name": "twin", "color": "green"}
    game = play(pond | {"tiles": [twin, pond["tiles"][2]], "target": ["twin"]})
    use(game, "lower", POND)
    assert game.status == "won"


def test_a_puzzle_has_no_buttons_and_highlights_are_free(play, pond):
    game = play(pond)
    for action in ("add_top", "add_bottom", "clear"):
        use(game, action)
    use(game, "highlight", POND)
    assert (len(game.state()["tiles"]), game.state()["moves"]) == (3, 0)


@pytest.mark.parametrize(
    ("detours", "hinted", "stars"), [(0, False, 3), (0, True, 2), (1, False, 2), (2, False, 1)]
)
def test_stars_follow_par_and_hints(play, pond, detours, hinted, stars):
    pebble = {"x": 200, "width": 10, "height": 10, "name": "pebble"}
    game = play(pond | {"tiles": [*pond["tiles"], pebble], "target": [*pond["target"], "pebble"]})
    game.step()
    assert game.state()["par"] == 2
    if hinted:
        hint(game)
        use(game, "lower", POND)
        use(game, "undo")
    for _ in range(detours):
        use(game, "lower", (200, 0))
        use(game, "raise", (200, 0))
    attach_bot(game)
    play_out(game, 600)
    assert game.mode.stars(game) == stars


@pytest.mark.parametrize(("detours", "stars"), [(0, 3), (2, 1)])
def test_a_win_before_par_is_known_earns_only_its_own_stars(play, pond, detours, stars):
    pebble = {"x": 200, "width": 10, "height": 10, "name": "pebble"}
    game = play(pond | {"tiles": [*pond["tiles"], pebble], "target": [*pond["target"], "pebble"]})
    for tool, point in [("lower", (200, 0)), ("raise", (200, 0))] * detours + [
        ("lower", POND),
        ("lower", LAWN),
    ]:
        game.tap(tool)
        game.click(*point)
    game.step()
    assert (game.status, game.state()["par"], game.mode.stars(game)) == ("won", None, stars)


def test_following_the_hints_wins_at_par(play):
    game = play("tiles/lighthouse")
    par = game.state()["par"]
    for left in range(par, 0, -1):
        advice = hint(game)
        assert advice["moves_left"] == left
        assert hint(game) == advice
        use(game, advice["tool"], (advice["x"], advice["y"]))
        assert game.state()["hint"] is None
    assert (game.status, game.state()["hints_taken"]) == ("won", par)


def test_a_hint_says_when_there_is_no_way_on(play, pond):
    game = play(pond)
    use(game, "remove", POND)
    assert hint(game) == {"advice": "undo"}
    assert hint(play(pond | {"tools": ["raise"]})) == {"advice": "impossible"}


def test_a_hint_that_runs_out_of_time_says_so(play, monkeypatch):
    monkeypatch.setattr(hints, "THINKING_TICKS", 2)
    monkeypatch.setattr(par_finding, "THINKING_TICKS", 2)
    assert hint(play("tiles/owl")) == {"advice": "unknown"}


def test_a_snapshot_taken_while_thinking_goes_on_alike(play):
    level = {"extends": "tiles/lighthouse", "par": None}
    game, other = play(level), play(level)
    game.tap("hint")
    game.step(2)
    assert (game.state()["hint"], game.state()["par"]) == ({"advice": "thinking"}, None)
    other.restore(json.loads(json.dumps(game.snapshot())))
    while game.state()["hint"]["advice"] == "thinking":
        game.step()
        other.step()
        assert game.hash == other.hash
    assert game.state()["par"] == game.state()["hint"]["moves_left"]


def test_the_bot_undoes_a_ruinous_move(play, pond):
    game = play(pond)
    use(game, "remove_all", MIDDLE)
    attach_bot(game)
    play_out(game, 600)
    assert (game.status, game.state()["moves"]) == ("won", 2)


def test_a_level_can_limit_the_moves(play, pond):
    game = play(pond | {"lose": {"moves": 2}})
    use(game, "lower", POND)
    use(game, "remove", LAWN)
    assert game.status == "lost"


@pytest.fixture
def solve(tmp_path, capsys):
    def run(level, *options):
        path = tmp_path / "level.json"
        path.write_text(json.dumps(level), encoding="utf-8")
        with pytest.raises(SystemExit) as ending:
            main(["solve", str(path), "--json", *options])
        return ending.value.code, json.loads(capsys.readouterr().out or "null")

    return run


def test_solve_gives_clicks_that_win(play, pond, solve):
    status, answer = solve(pond, "--count")
    assert (status, answer["solvable"], answer["count"]) == (0, True, 1)
    game = play(pond)
    for click in answer["solution"]:
        use(game, click["tool"], (click["x"], click["y"]))
    assert game.status == "won"


def test_solve_tells_no_solution_from_no_time(pond, solve):
    status, answer = solve(pond | {"tools": ["raise"]})
    assert (status, answer["solvable"]) == (1, False)
    status, answer = solve({"extends": "tiles/owl"}, "--seconds", "0")
    assert (status, answer["solvable"]) == (3, None)
    assert solve({"mode": "tiles"}) == (2, None)
