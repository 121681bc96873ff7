"""The tutorial's files and commands do what its text says."""

import re
from pathlib import Path

import pytest

from game import load_level
from game.unattended import attach_bot

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"<!-- (\S+) -->\n```json\n(.*?)```", TUTORIAL, re.DOTALL))
SESSIONS = "".join(re.findall(r"```console\n(.*?)```", TUTORIAL, re.DOTALL))
COMMANDS = re.findall(r"^\$ fivefold (.*)\n((?:[^$].*\n)*)", SESSIONS, re.MULTILINE)


@pytest.fixture(autouse=True)
def _saved_files(desk):
    assert len(FILES) == TUTORIAL.count("```json")
    for name, text in FILES.items():
        desk.write(name, text)


def test_each_command_works_and_prints_what_is_shown(cli):
    assert len(COMMANDS) == TUTORIAL.count("$ fivefold")
    for line, shown in COMMANDS:
        name, *arguments = line.split()
        # The window has tests of its own; here it is enough that the level runs.
        if name in ("play", "shot"):
            name, arguments = "run", [arguments[0], "--ticks", "5"]
        status, report, errors = cli(name, *arguments)
        assert status == (1 if "faults" in shown else 0), errors
        assert not shown or errors + report == shown


@pytest.mark.parametrize("name", ["yard.json", "ghouls.json", "crypt/gate.json"])
def test_the_arenas_can_be_won(play, name):
    game = play(load_level(name))
    attach_bot(game)
    game.step(60 * 60)
    assert game.status == "won"


def test_the_rule_set_has_the_pieces_that_the_text_promises():
    assert sorted(load_level("corner.json").rules.pieces) == ["I", "J", "L", "O", "T", "corner"]
