"""A network with no socket and no real clock, and real processes on 127.0.0.1."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from game import load_level
from tools.simulated_network import SimulatedNetwork

ROOT = Path(__file__).parents[2]
DUEL = {"extends": "blocks/marathon", "versus": "player", "goal": None}
# Only a fault waits this long.
PATIENCE = 240


@pytest.fixture
def duel(tmp_path):
    """The file of a Blocks level for two."""
    path = tmp_path / "duel.json"
    path.write_text(json.dumps(DUEL), encoding="utf-8")
    return path


@pytest.fixture
def network(duel, monkeypatch):
    """Makes a simulated network, with 150 ms of round trip and 30 ms of jitter. Ticks take no time in it."""
    monkeypatch.setattr("game.net.match.process_time", lambda: 0.0)
    with ExitStack() as stack:
        yield lambda level=duel, players=2, **terms: stack.enter_context(
            SimulatedNetwork(load_level(level), players, **terms)
        )


class Program:
    """The `fivefold` command, running."""

    def __init__(self, arguments, home):
        self.home = home
        self.process = subprocess.Popen(
            [sys.executable, "-m", "game", *map(str, arguments)],
            cwd=ROOT,
            env=os.environ | {"FIVEFOLD_HOME": str(home), "DISPLAY": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.said = ""

    def wait_for(self, words):
        """The next line on stderr that has these words."""
        for line in self.process.stderr:
            self.said += line
            if words in line:
                return line.strip()
        raise AssertionError(f"It ended without saying {words!r}:\n{self.said}")

    def finish(self, status=0, patience=PATIENCE):
        """The JSON that it printed, if any."""
        out, rest = self.process.communicate(timeout=patience)
        self.said += rest
        assert self.process.returncode == status and "Traceback" not in self.said, self.said
        return json.loads(out) if out.startswith("{") else None


class Programs:
    def __init__(self, folder):
        self._folder, self.started = folder, []

    def start(self, *arguments, home=None):
        self.started.append(Program(arguments, home or self._folder / f"home-{len(self.started)}"))
        return self.started[-1]

    def host(self, level, *flags):
        host = self.start("host", level, "--listen", "127.0.0.1", "--port", 0, "--json", *flags)
        host.invite = host.wait_for("Invite: ").removeprefix("Invite: ")
        return host

    def join(self, invite, *flags, home=None):
        return self.start("join", invite, "--no-window", "--json", *flags, home=home)


@pytest.fixture
def programs(tmp_path):
    programs = Programs(tmp_path)
    yield programs
    for program in programs.started:
        program.process.kill()
        program.process.communicate()
