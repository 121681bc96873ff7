"""Options: patches over a level, chosen when it is loaded."""

import json

import jsonschema
import pytest

from game import Game
from game.cli import main
from game.level import LevelError, catalogue, checking, load_level, load_resolved
from game.level.paths import SCHEMA
from game.registry import mode_names
from game.replay import Recorder, verify

YARD = {
    "mode": "zomzom",
    "title": "Yard",
    "player": {"lives": 3, "health": 50},
    "options": {
        "difficulty": {"normal": {}, "hard": {"about": {"title": "Grim"}, "player": {"lives": 1}}},
        "hero": {"scout": {}, "tank": {"player": {"health": 200}}},
    },
}


def written(folder, data, name="yard.json"):
    (folder / name).write_text(json.dumps(data, indent=1), encoding="utf-8")
    return str(folder / name)


def test_the_first_choice_is_the_default_and_choices_merge_over_the_level(play):
    assert load_level(YARD).choices == {"difficulty": "normal", "hero": "scout"}
    usual, hard = play(YARD).state(), play(YARD, options={"Difficulty": "HARD", "hero": "tank"}).state()
    assert (usual["player"]["lives"], usual["player"]["health"]) == (3, 50)
    assert (hard["player"]["lives"], hard["player"]["health"]) == (1, 200)


def test_about_names_the_choice_and_not_the_level():
    level = load_level(YARD, options={"difficulty": "hard"})
    assert (level.title, [each.title for each in level.options[0].choices]) == ("Yard", ["Normal", "Grim"])


@pytest.mark.parametrize("mode", mode_names())
def test_in_every_mode_an_empty_choice_changes_nothing_and_a_replay_keeps_the_choice(mode):
    base = catalogue(mode)[0].id
    data = {"extends": base, "options": {"length": {"long": {}, "short": {"lose": {"seconds": 1}}}}}
    jsonschema.validate(data, json.loads(SCHEMA.read_bytes()))
    assert load_level(data) == load_level({"extends": base})
    with Game(load_level(data, options={"length": "short"}), 1) as game:
        recorder = Recorder(game)
        game.step(70)
        replay = recorder.replay()
    assert verify(replay) is None
    again = load_resolved(replay.level)
    assert (again.choices, again.lose.seconds) == ({"length": "short"}, 1)


def test_a_level_adds_to_and_removes_from_the_options_that_it_inherits(tmp_path):
    written(tmp_path, YARD)
    options = {"hero": None, "difficulty": {"hard": {"seed": 7}, "easy": {}}}
    child = written(tmp_path, {"extends": "yard.json", "options": options}, "child.json")
    level = load_level(child, options={"difficulty": "hard"})
    assert [[each.name for each in option.choices] for option in level.options] == [
        ["normal", "hard", "easy"]
    ]
    assert (level.seed, level.resolved()["player"]["lives"]) == (7, {"left": 1})


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "must be an object such as"),
        ({"a": ["x", "y"]}, "must be an object such as"),
        ({"a": {}}, "needs a choice"),
        ({"a": {"x": 3}}, "the level's keys that it changes"),
        ({"a": {"x": {"mode": "blocks"}}}, 'cannot change "mode"'),
        ({"a": {"x": {}, "X": {}}}, "the same name"),
        ({"a=b": {"x": {}}}, 'cannot hold "="'),
        ({"a": {"x": {"about": {"titel": ""}}}}, 'Did you mean "title"'),
        ({"a": {str(n): {} for n in range(33)}}, "choice limit is 32"),
        ({str(n): {"x": {}} for n in range(9)}, "option limit is 8"),
    ],
)
def test_faulty_options_are_explained(options, words):
    with pytest.raises(LevelError, match=words):
        load_level({"mode": "zomzom", "options": options})


@pytest.mark.parametrize("wanted", [{"dificulty": "hard"}, {"difficulty": "hart"}])
def test_a_misspelt_choice_is_refused(wanted):
    with pytest.raises(LevelError, match="Did you mean"):
        load_level(YARD, options=wanted)


def test_check_finds_the_fault_of_a_choice_at_its_line(tmp_path):
    path = written(tmp_path, YARD | {"options": {"hero": {"scout": {}, "tank": {"player": {"lives": 0}}}}})
    ((fault,),) = [outcome.faults for outcome in checking.check_all([path])]
    assert (fault.excerpt, fault.message.endswith("(With hero=tank.)")) == ('"lives": 0', True)


def test_check_finds_two_choices_that_clash(tmp_path):
    options = {
        "size": {"big": {}, "small": {"size": [200, 200]}},
        "start": {"centre": {}, "far": {"player": {"position": [900, 100]}}},
    }
    outcome = checking.check_level(written(tmp_path, {"mode": "zomzom", "options": options}))
    assert "(With size=small, start=far.)" in outcome.faults[0].message


def test_check_loads_a_level_of_many_options_once_for_each_choice(tmp_path, monkeypatch):
    loads = []
    monkeypatch.setattr(checking, "load_level", lambda *a, **k: loads.append(k) or load_level(*a, **k))
    options = {f"o{n}": {"a": {}, "b": {}, "c": {}} for n in range(8)}
    assert not checking.check_level(written(tmp_path, {"mode": "tiles", "options": options})).faults
    assert len(loads) == 17


def test_run_takes_options(tmp_path, capsys):
    with pytest.raises(SystemExit):
        main(["run", written(tmp_path, YARD), "--option", "difficulty=hard", "--ticks", "1", "--json"])
    assert json.loads(capsys.readouterr().out)["player"]["lives"] == 1


def locked(**locks):
    choices = {name: {} if lock is None else {"about": {"unlocked_by": lock}} for name, lock in locks.items()}
    return {"mode": "blocks", "options": {"step": choices}}


def test_a_locked_choice_loads_like_any_other():
    level = load_level(locked(one=None, two={"Step": "ONE"}), options={"step": "two"})
    assert level.choices == {"step": "two"}
    assert level.options[0].choices[1].unlocked_by == (("step", "one"),)


@pytest.mark.parametrize(
    ("locks", "words"),
    [
        ({"one": {}}, "first choice is its default"),
        ({"one": None, "two": {"step": "onr"}}, 'Did you mean "one"'),
        ({"one": None, "two": {"stair": "one"}}, '"stair" is not an option'),
        ({"one": None, "two": {"step": "three"}, "three": {"step": "two"}}, 'No win can unlock "two"'),
    ],
)
def test_a_lock_that_cannot_open_is_a_fault(locks, words):
    with pytest.raises(LevelError, match=words):
        load_level(locked(**locks))
