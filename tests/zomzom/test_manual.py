"""The manual's examples and names are real."""

import json
import re
from pathlib import Path

import pytest

from game import load_level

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
