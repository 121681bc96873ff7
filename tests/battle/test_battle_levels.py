"""What a battle level may say, the form that makes one, and the trace."""

import pytest

from game import LevelError, load_level
from game.modes.battle import log
from game.modes.battle.form import BattleForm
from game.modes.battle.log import BattleLog


def red(**keys):
    return {"armies": [{"name": "Red", **keys}, {"name": "Blue"}]}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"armies": [{"name": "Red"}, {"name": "Red"}]}, 'Two armies are named "Red"'),
        ({"goal": {"any": [{"winner": "Rde"}]}}, 'No army is named "Rde". Did you mean "Red"?'),
        ({"goal": {"kills": 101}}, "only 100 robots"),
        ({"lose": {"rounds": 1001}}, "can never hold"),
        ({"size": [1001, 5]}, "grid limit"),
        ({"size": [2, 2], "map": ["..."]}, "does not fit in 2 by 2"),
        ({"map": ["..x"]}, '"x" is in no "legend"'),
        ({"map": ["##"]}, "all wall"),
        ({"map": [".x"], "legend": {"x": "tank"}}, "is used as terrain"),
        ({"starts": [[0, 0, 5, 5]]}, "needs at least 2 areas"),
        ({"budget": {"points": 6}}, "cheapest robot in the shop costs 7"),
        ({"budget": {"shop": ["wall"]}}, 'A robot needs "robot" and "health"'),
        ({"budget": {"advice": {"buy": ["tank"], "strategies": ["kitte"]}}}, 'Did you mean "kite"?'),
        ({"budget": {}, "goal": {"winner": "Blue"}}, "spent on the first army"),
        (red(robots=100_000), "entity limit"),
        (red(strategy="chrage"), 'Did you mean "charge"?'),
        (red(robots=[{"cell": [40, 0]}]), "Columns run from 0 to 39"),
        (red(robots=[{"cell": [0, 0]}]) | {"map": ["#."]}, "This cell is a wall"),
        (red(robots=[{"shoots": {"prefab": "wall"}}]), "which does nothing"),
        (red(area=[30, 0, 11, 5]), "reaches off the field"),
    ],
)
def test_a_fault_says_what_is_wrong(keys, message):
    with pytest.raises(LevelError) as error:
        load_level({"mode": "battle"} | keys)
    assert message in str(error.value)


@pytest.mark.parametrize("keys", [{"goal": {"winner": "Red"}}, {"map": ["..", ".."]}])
def test_an_inherited_form_gives_way_to_keys_that_it_would_break(keys):
    level = load_level({"extends": "battle/classic"} | keys)
    (warning,) = level.warnings
    assert "does not show it" in warning.headline
    assert (load_level("battle/classic").form, level.form) == (True, False)


def test_a_level_never_runs_a_python_file(tmp_path):
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    with pytest.raises(LevelError):
        load_level({"mode": "battle"} | red(strategy="mine.py"), folder=tmp_path)
    assert not (tmp_path / "ran").exists()


def test_more_robots_than_cells_share_them(play):
    game = play({"mode": "battle", "size": [1, 1]})
    assert len(game.world.grid[0, 0]) == 100


@pytest.mark.parametrize("field", range(4))
@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "Type a number"),
        ("ten", "whole"),
        ("2.5", "whole"),
        ("0", "small"),
        ("-3", "small"),
        ("9" * 30, "large"),
    ],
)
def test_bad_input_gets_a_message_at_its_field_and_is_kept(field, text, message):
    form = BattleForm(load_level("battle/classic"))
    form.fields[field].text = text
    ((label, fault),) = form.faults().items()
    assert (label, form.fields[field].text) == (form.fields[field].label, text)
    assert message in fault


def test_the_form_limits_the_total():
    form = BattleForm(load_level("battle/classic"))
    form.robots.text = "40,000"
    assert form.faults() == {"Robots per army": "Too large: with 3 armies the most is 33,333."}


def test_the_form_makes_the_battle_that_it_asks_for(play):
    form = BattleForm(load_level("battle/classic"))
    for field, text in zip(form.fields, ("24", " 3", "17", "9"), strict=True):
        field.text = text
    game = play(form.level())
    assert [army["alive"] for army in game.state()["armies"]] == [3] * 24
    assert game.world.grid.size == (17, 9)


def test_the_trace_tells_what_each_robot_did(skirmish):
    archer, frail = {"prefab": "archer", "cell": [0, 2]}, {"cell": [1, 0], "health": 5}
    battle = skirmish(Red=[(0, 0), archer, (5, 5), (7, 7)], Blue=[frail, (3, 2)])
    battle.round(Red="a1,0 s3,0 m1,-1 a0,1", Blue="m0,-1 g")
    a, b, c, d, e, f = battle.ids
    assert list(battle.game.mode.trace(battle.game)) == [
        f"Round 1: Blue robot {f} guards",
        f"Round 1: Red robot {a} hits Blue robot {e} for 10",
        f"Round 1: Red robot {d} swings at (7, 8) and misses",
        f"Round 1: Red archer {b} shoots Blue robot {f} for 9",
        f"Round 1: Blue robot {e} falls",
        f"Round 1: Red robot {c} steps north-east to (6, 4)",
    ]


def test_the_windows_memory_of_a_long_battle_is_bounded(play, monkeypatch):
    monkeypatch.setattr(log, "MOST_LINES", 100)
    monkeypatch.setattr(log, "MOST_SAMPLES", 10)
    armies = [{"name": name, "robots": 5, "strategy": "guard"} for name in "AB"]
    game = play({"mode": "battle", "armies": armies})
    kept = BattleLog(game.world)
    for _ in range(200):
        game.step()
        kept.note()
    assert (len(kept.page), kept.page[0][0], kept.page[99][0]) == (100, 191, 200)
    assert 5 <= len(kept.strengths) <= 12
    assert (min(kept.strengths), max(kept.strengths)) == (0, 200)
