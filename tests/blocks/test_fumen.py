import json
import random
from pathlib import Path
from urllib.parse import quote

import py_fumen
import pytest

from game import load_level
from game.modes.blocks.fumen import as_fumen, convert, read, recognises
from game.modes.blocks.fumen_pages import decode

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


def page(rows="", piece=None, comment=None, garbage=None, **flags):
    field = py_fumen.create_inner_field(py_fumen.Field.create(rows, garbage))
    operation = piece and py_fumen.Mino(*piece)
    return py_fumen.Page(field=field, operation=operation, comment=comment, flags=py_fumen.Flags(**flags))


def test_a_piece_on_show_becomes_part_of_the_board():
    imported = read("v115@RhC8DeG8CeC8JeTLJ")
    assert imported.data["board"] == ["XXX.OO.XXX", "XXXXOO.XXX"]
    assert imported.notes == ("The O piece on show became part of the board.",)


def test_the_pieces_of_several_pages_become_the_queue():
    imported = read("v115@vhCyOJTtBAAA")
    assert (imported.data["board"], imported.data["queue"]) == ([], "LO")
    assert imported.notes == ('The pieces of the 3 pages became the queue: "LO".',)


def test_a_piece_that_only_passes_by_is_not_queued_twice():
    imported = read("v115@bhD8Pe1kmvhA1RJ")
    assert imported.data["queue"] == "T"
    assert "Left out the piece that does not lock on page 1." in imported.notes


def test_a_piece_lies_right_in_the_older_version():
    assert convert("v110@7eAVeI")["board"] == ["....T.....", "...TTT...."]


ROW = "XXXX______"
T = ("T", "spawn", 7, 0)


@pytest.mark.parametrize(
    ("pages", "queue", "note"),
    [
        ([page(ROW, garbage="XXXXXXXXX_")], None, "garbage row"),
        ([page(ROW, rise=True)], None, "rise of garbage on page 1"),
        ([page(ROW, mirror=True)], None, "mirroring on page 1"),
        ([page(ROW), page(ROW, comment="Then")], None, "comment on page 2"),
        ([page(ROW), page(ROW * 2), page()], None, "Left out 2 later pages"),
        ([page(), page(ROW)], None, "Skipped 1 empty page"),
        ([page(ROW, T), page(ROW * 2, ("O", "spawn", 5, 0))], "TO", "change to the board on page 2"),
        ([page(ROW, T, "#Q=[](T)SZ")], "TSZ", "Left out the moves on 1 page"),
        ([page(ROW, comment="#Q=[I](T)S Z")], "ITSZ", "held piece, I,"),
    ],
)
def test_what_a_level_cannot_hold_gets_a_note(pages, queue, note):
    imported = read(py_fumen.encode(pages))
    assert (imported.data["board"], imported.data.get("queue")) == (["XXXX......"], queue)
    assert note in " ".join(imported.notes)


@pytest.mark.parametrize("comment", ["開幕 é 100%", "#Q=[](T)S;開幕 é 100%"])
def test_the_comment_becomes_the_description(comment):
    assert convert(py_fumen.encode([page(ROW, comment=comment)]))["description"] == "開幕 é 100%"


def test_every_piece_turn_and_flag_reads_as_in_another_decoder():
    dice = random.Random(1)
    pages = [
        page(
            "".join(dice.choices("XXXXXXXXXXXXJS_", k=40)),
            (letter, turn, dice.randint(2, 7), dice.randint(2, 6)),
            garbage="XXX_XXXXXX",
            **{flag: dice.random() < 0.5 for flag in ("rise", "mirror")},
        )
        for letter in "IOTSZJL"
        for turn in ("spawn", "right", "reverse", "left")
    ]
    fumen = py_fumen.encode(pages)
    for ours, theirs in zip(decode(fumen[5:].replace("?", ""), "115"), py_fumen.decode(fumen), strict=True):
        field = theirs.get_field()
        for cell in theirs.operation.positions():
            field.set(cell.x, cell.y, theirs.operation.piece_type)
        rows = ["".join(field.at(x, y) for x in range(10)).replace("_", ".") for y in range(22, -2, -1)]
        assert [*ours.rows_with_piece, ours.garbage] == rows


def test_a_board_and_queue_come_back_from_their_fumen():
    dice = random.Random(2)
    for rows in range(24):
        board = ["".join(dice.choices("...XIOTSZJL", k=8)) + "X." for _ in range(rows)]
        queue = "".join(dice.choices("IOTSZJL", k=dice.choice([0, 1, 7, 4000])))
        fumen = as_fumen(load_level({"mode": "blocks", "height": 23, "board": board, "queue": queue}))
        imported = read(fumen)
        assert (imported.data["board"], imported.data.get("queue", ""), imported.notes) == (board, queue, ())
        assert py_fumen.decode(fumen)[0].comment == (queue and f"#Q=[]({queue[0]}){queue[1:]}")


def test_a_shared_board_is_the_string_that_a_fumen_editor_writes():
    for case in (CASES[0], CASES[2], CASES[7]):
        assert as_fumen(load_level(convert(case["fumen"]))) == case["fumen"].replace("?", "")


def test_the_hold_and_the_piece_in_play_are_shared_too():
    level = {"mode": "blocks", "rules": "modern", "hold": "i", "piece": {"name": "T"}, "queue": ["s", "Z"]}
    assert py_fumen.decode(as_fumen(load_level(level)))[0].comment == "#Q=[I](T)SZ"


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"width": 8}, "10 cells wide"),
        ({"height": 30, "board": ["X........."] * 24}, "23 rows"),
        ({"queue": "T" * 4001}, "a queue of 4,000"),
    ],
)
def test_a_level_that_no_fumen_can_hold_says_why(keys, words):
    with pytest.raises(ValueError, match=words):
        as_fumen(load_level({"mode": "blocks"} | keys))
