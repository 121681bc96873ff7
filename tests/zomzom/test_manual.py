"""The manual's examples and names are real."""

import json
import re
from pathlib import Path

import pytest

from game import load_level
from systems import Event

MANUAL = (Path(__file__).parents[2] / "docs" / "zomzom.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "example", re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL), ids=["arena", "enemy"]
)
def test_an_example_plays(play, example):
    game = play(json.loads(example))
    game.step(10)
    assert game.level.warnings == ()
    assert len(game.state()["entities"]) >= 3


def test_the_guns_and_enemies_are_built_in():
    tables = MANUAL[MANUAL.index("| Gun's prefab") : MANUAL.index("The six whose")]
    names = set(re.findall(r"`(\w+)`", tables))
    assert len(names) > 20
    assert names <= load_level({"mode": "zomzom"}).prefabs.keys()


FOR_TEST_AUTHORS = MANUAL[MANUAL.index("## For test authors") : MANUAL.index("## How crowds")]


def test_the_test_author_s_example_runs():
    exec(re.search(r"```python\n(.*?)```", FOR_TEST_AUTHORS, re.DOTALL)[1], {})


def test_every_action_and_key_of_the_state_is_listed(play):
    game = play("zomzom/classic")
    state, words = game.state(), set(re.findall(r"\w+", FOR_TEST_AUTHORS))
    assert {*game.mode.actions, *game.mode.axes, *state, *state["player"]} - words <= {"choose_2"}


def test_each_listed_event_has_its_listed_fields(play):
    play("zomzom/classic")
    kinds, waiting = {}, [Event]
    while waiting:
        waiting += (kind := waiting.pop()).__subclasses__()
        kinds.setdefault(kind.__name__, []).append(set(kind.__struct_fields__))
    rows = re.findall(r"^\| (`[A-Z].*?) \| (.*?) \|", FOR_TEST_AUTHORS, re.MULTILINE)
    assert len(rows) > 15
    for names, fields in rows:
        for name in re.findall(r"\w+", names):
            assert any(set(re.findall(r"\w+", fields)) <= own for own in kinds[name]), name
