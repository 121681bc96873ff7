import json
import random
from pathlib import Path
from urllib.parse import quote

import pytest

from game import load_level
from game.modes.blocks.fumen import convert, recognises

CASES = [json.loads(line) for line in Path(__file__).with_name("fumen.jsonl").read_text("utf-8").splitlines()]
SPLIT = CASES[2]


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_a_fumen_becomes_a_playable_level(play, case):
    level = convert(case["fumen"])
    assert (level["board"], level.get("queue")) == (case["board"], case.get("queue"))
    state = play(level).state()
    assert (state["status"], state["board"][-len(case["board"]) :]) == ("playing", case["board"])


@pytest.mark.parametrize(
    "pasted",
    [
        f"https://fumen.zui.jp/?{SPLIT['fumen']}#english.js",
        f"https://harddrop.com/fumen/?m{SPLIT['fumen'][1:]}",
        f"https://knewjade.github.io/fumen-for-mobile/#?d={quote(SPLIT['fumen'])}&lng=en",
        f"D{SPLIT['fumen'][1:]}",
        f"  {SPLIT['fumen'][:20]}\r\n{SPLIT['fumen'][20:]}\n",
    ],
)
def test_the_forms_in_which_people_paste_one(pasted):
    assert recognises(pasted)
    assert convert(pasted)["board"] == SPLIT["board"]


def test_a_tall_board_raises_the_height_and_a_held_piece_goes_first():
    import py_fumen

    field = py_fumen.create_inner_field(py_fumen.Field.create("X_________" * 23, None))
    level = convert(py_fumen.encode([py_fumen.Page(field=field, comment="#Q=[I](T)SZ;note")]))
    assert (level["height"], level["board"], level["queue"]) == (23, ["X........."] * 23, "ITSZ")


@pytest.mark.parametrize(
    ("pasted", "words"),
    [
        ("v115@", "empty"),
        ("v115@bhi0De", "cut short"),
        ("v115@bhi0!DeBtKeAgH", "'!' cannot be part"),
        ("v105@7eEB", "version 105"),
        ("https://fumen.zui.jp/", "no fumen"),
        ("v115@" + "A" * 100_000, "limit is 100,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_one_gets_a_clear_message(pasted, words):
    assert recognises(pasted)
    with pytest.raises(ValueError, match=words):
        convert(pasted)


def test_other_text_is_not_taken_for_a_fumen():
    assert not recognises("maps/v115.tmx")


def test_a_garbled_one_is_refused_or_gives_a_sound_level():
    dice, refused = random.Random(1), 0
    for _ in range(60):
        marks = list(dice.choice(CASES)["fumen"])
        marks[dice.randrange(5, len(marks))] = dice.choice("Az9+/w")
        try:
            level = convert("".join(marks))
        except ValueError:
            refused += 1
        else:
            load_level(level)
    assert 0 < refused < 60
