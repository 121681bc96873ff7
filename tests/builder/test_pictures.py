import json
from pathlib import Path

import numpy as np
import pytest

from game import load_level
from game.modes.builder.pictures import save_picture, save_puzzle, saved_pictures


def test_a_saved_picture_reopens_as_it_was(table):
    sandbox = table(turn_degrees=15, flip=True, pieces={"hook": ["XX", "X.", "X."], "dot": ["X"]})
    sandbox.take("hook", (403.3, 301.7), turns=5, flip=True)
    sandbox.take("dot", (410, sandbox["bands"]["bottom"][0] - sandbox.size / 2))
    sandbox.take("hook", (20, 90), turns=23)
    path = save_picture(sandbox.game)
    reopened = table(path)
    assert json.loads(path.read_text(encoding="utf-8"))["format"] == 1
    for before, after in zip(sandbox.copies, reopened.copies, strict=True):
        assert (before["name"], before["angle"], before["flipped"]) == (
            after["name"],
            after["angle"],
            after["flipped"],
        )
        assert np.allclose(before["minos"], after["minos"], atol=1e-3)


def test_a_picture_of_format_1_opens_whole(table):
    hook, dot = table(Path(__file__).with_name("picture-format-1.json")).copies
    assert (hook["name"], hook["angle"], hook["flipped"], dot["name"]) == ("hook", 75, True, "dot")
    expected = [[403.3, 301.7], [395.018, 332.61], [434.21, 309.982], [465.119, 318.264], [500, 400]]
    assert np.allclose(hook["minos"] + dot["minos"], expected, atol=1e-3)


def test_saving_again_keeps_the_earlier_file(table):
    sandbox = table()
    for name in "IO":
        sandbox.take(name, (400, 300))
        save_picture(sandbox.game)
    assert [len(load_level(path).picture) for path in saved_pictures()] == [2, 1]


def test_a_picture_made_by_eye_becomes_a_puzzle_that_can_be_won(table):
    sandbox = table()
    sandbox.take("I", (415, 303))
    sandbox.take("O", (415 + sandbox.size + 5, 303 + sandbox.size - 4))
    puzzle = table(save_puzzle(sandbox.game))
    assert puzzle["target"]["rows"] == ["XXXX", ".XX.", ".XX."]
    assert {name: left for name, left in puzzle["stock"].items() if left} == {"I": 1, "O": 1}
    puzzle.put("I", 0, 0)
    puzzle.put("O", 1, 1)
    assert puzzle["status"] == "won"


@pytest.mark.parametrize(("turns", "words"), [((), "picture first"), ((0, 0), "overlap"), ((1,), "tilted")])
def test_a_picture_that_is_no_puzzle_says_why(table, turns, words):
    sandbox = table("builder/free-angles")
    for each in turns:
        sandbox.take("T", (400, 300), turns=each)
    with pytest.raises(ValueError, match=words):
        save_puzzle(sandbox.game)
