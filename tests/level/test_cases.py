"""Real files, as people write them, through the real command."""

import re
from pathlib import Path

import pytest

from game import load_level

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize("path", sorted((CASES / "same").glob("*.json")), ids=lambda path: path.stem)
def test_each_way_to_save_a_level_gives_the_same_game(path, play):
    clean, game = play(load_level(CASES / "same/clean.json")), play(load_level(path))
    for each in (clean, game):
        each.step(90)
    assert (game.level.title, game.hash) == ("Café rush", clean.hash)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("missing-comma", {4: "comma is missing after 5"}),
        ("curly-quotes", {5: "curly quotes. Use straight"}),
        ("misspelt", {5: '"widht" is not a key.*Did you mean "width"'}),
        ("duplicate", {10: '"width" is already set on line 5'}),
        ("ragged", {8: "has 5 cells.* 6"}),
        ("two-faults", {4: '"seed" must be a whole number', 10: '"lines" must be at least 1'}),
        ("cycle-a", {3: "cycle-a.json -> cycle-b.json -> cycle-a.json"}),
        ("cycle-b", {3: "cycle-b.json -> cycle-a.json -> cycle-b.json"}),
        ("empty", {1: "empty.*fivefold new"}),
    ],
)
def test_a_faulty_file_gets_its_faults_and_no_others(cli, monkeypatch, name, expected):
    monkeypatch.setattr("sys.argv", ["fivefold"])
    status, _, errors = cli("check", CASES / "faulty" / f"{name}.json")
    faults = re.findall(r"\.json:(\d+):\d+: (.*)", errors)
    assert (status, [int(line) for line, _ in faults]) == (1, list(expected))
    assert all(re.search(expected[int(line)], message) for line, message in faults)
