"""Files load however they were saved, and a slip of syntax is explained where it stands."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.level import LevelError, load_level
from game.level.source import FileSource

CLEAN = '{\n  "mode": "hunt",\n  "title": "Café // rush, ]",\n  "seed": 5\n}\n'


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        b"\xef\xbb\xbf" + CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.encode("windows-1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", " // note\r"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("  ", "\u2003\u200b\t"),
        CLEAN.replace("5", '5.0, /* "a" \n { */'),
        CLEAN.replace("5", '5e0, "//": 1, "//": {"a": 1, "a": 2}, "// why": "because",'),
        CLEAN + "\x1a",
        f"```json\n{CLEAN}```\n",
    ],
)
def test_a_file_loads_however_it_was_saved(desk, saved):
    level = desk.load(saved, "mes niveaux/été.json")
    assert (level.title, level.seed) == ("Café // rush, ]", 5)


@pytest.mark.parametrize(
    ("written", "column", "says"),
    [
        ('"seed": 5 "night": true', 10, "A comma is missing after 5"),
        ('"seed" 5', 7, 'A colon is missing after "seed"'),
        ("“seed”: 5", 1, "curly quotes"),
        ('"title": "Hi”', 14, "curly quotes"),
        ("'seed': 5", 1, "single quotes"),
        ("seed: 5", 1, 'A key needs double quotes: "seed"'),
        ('"title": Hi', 10, 'A text needs double quotes: "Hi"'),
        ('"title": "Hi', 13, "closing quote is missing"),
        ('"night": True', 10, "Write true, not True"),
        ('"seed": 1,5', 10, "a point for decimals"),
        ('"seed": 5px', 10, '"5px" is not a number'),
        ('"seed": .5', 9, "is not a number"),
        ('"seed": \u22125', 9, "plain minus"),
        ('"seed": 5;"night": true', 10, "not a semicolon"),
        ('"seed": 5,, "night": true', 11, "one comma too many"),
        ('"seed": , "night": true', 9, "A value is missing"),
        ('"horn": "art\\horn.wav", "horn": ""', 13, "write / instead"),
        ('"title": "a\tb"', 12, "cannot hold a tab"),
        ('"map": ["a"}', 12, "The [ on line 2 must be closed with ]"),
        ('"seed": 5 /* open', 11, "comment never ends"),
        ("# note", 1, "A comment starts with //"),
        ("<<<<<<< HEAD", 1, "merge conflict"),
        ('"seed": 5} , "night": true', 12, "already ended"),
        ('"seed": 5, "seed": 6', 12, '"seed" is already set on line 2'),
    ],
)
def test_a_slip_of_syntax_is_explained_where_it_stands(desk, written, column, says):
    faults = desk.faults('{"mode": "hunt",\n' + written + "\n}")
    assert [(fault.line, fault.column) for fault in faults if says in fault.message] == [(2, column)]


def test_an_unclosed_bracket_is_shown_where_it_opens(desk):
    fault = desk.fault('{"mode": "hunt",\n "spawn": [\n')
    assert (fault.line, fault.column) == (2, 11)
    assert "A ] is missing" in fault.message


def test_slips_and_faults_of_meaning_come_together(desk):
    faults = desk.faults('{"mode": "hunt"\n "seed": "x"\n “night”: 3}')
    assert [fault.line for fault in faults] == [1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"", "new MODE FILE"),
        (b"// only a note\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"{\\rtf1\\ansi}", "rich text"),
        (b"[1]", "A level is an object"),
        (b'{"mdoe": "hunt"}', 'Did you mean "mode"?'),
        (b'{"tilewidth": 16}', "Tiled map"),
        (b'{"mode": "hunt", "format": 2, "novelty": 1}', "Update Fivefold"),
    ],
)
def test_a_file_that_is_no_level_says_what_it_is(desk, content, says):
    assert says in desk.fault(content).message


def test_a_fault_shows_its_line_and_no_control_character(desk):
    with pytest.raises(LevelError) as raised:
        desk.load('{"mode": "hunt",\n\t"sead\\u001b[2J\x9b": 5}')
    headline, *shown = str(raised.value).split("\n")
    assert headline.startswith('level.json:2:2: "sead\\u001b[2J\\x9b" is not a key')
    assert shown == ['    "sead\\u001b[2J\\x9b": 5}', "    ^"]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text('ab/*\\",]} é', max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text('ab*",', max_size=3), inner, max_size=3)
    ),
    max_leaves=8,
)
PIECES = [
    *'{}[]",:\\/*\n \t-.e0“\0',
    "//",
    "/*",
    "*/",
    "NaN",
    "null",
    "1e999",
    "9" * 5000,
    "\\ud800",
    '"any"',
]
SAMPLE = json.dumps(
    {
        "mode": "hunt",
        "goal": {"any": [{"kills": 2}]},
        "prefabs": {"a": {"health": {"between": [1, 2]}}, "b": {"extends": "a", "shape": {"radius": 1}}},
        "spawn": [{"prefab": "b", "position": [1, 2]}],
        "map": ["#.", ".."],
        "legend": {"#": "a"},
    },
    indent=1,
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "level.json"


@given(JSON)
def test_plain_json_reads_as_the_standard_library_reads_it(file, value):
    file.write_text(json.dumps(value, indent=1).replace("\n", ' /* " */ // [\n'), encoding="utf-8")
    assert FileSource(file, "level.json").data == value


@settings(max_examples=settings().max_examples * 8)
@given(
    st.lists(st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 5), st.sampled_from(PIECES)), max_size=4)
)
def test_a_mangled_file_loads_or_gets_faults_inside_it(file, hunt_model, edits):
    text = SAMPLE
    for at, cut, piece in edits:
        text = text[:at] + piece + text[at + cut :]
    file.write_bytes(text.encode())
    try:
        assert isinstance(load_level(file, model=hunt_model), hunt_model)
    except LevelError as error:
        lines = text.split("\n")
        assert error.faults
        assert all(1 <= fault.column <= len(lines[fault.line - 1]) + 1 for fault in error.faults)


@given(st.binary(max_size=40))
def test_any_bytes_get_a_fault(file, content):
    file.write_bytes(content)
    with pytest.raises(LevelError, match=r"level\.json:\d+:\d+: "):
        load_level(file)
