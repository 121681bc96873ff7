"""Mods that last for one test, in this process or in a real run of the command."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from game import registry

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    registry.mode_names()
    monkeypatch.setattr(registry, "_modes", dict(registry._modes))


@pytest.fixture
def python(tmp_path):
    """Runs Python in an empty folder, where `site/` stands for the installed packages."""

    def run(*arguments):
        path = os.pathsep.join(map(str, [ROOT, tmp_path / "site"]))
        return subprocess.run(
            [sys.executable, "-P", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": path, "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return run


@pytest.fixture
def fivefold(python):
    return lambda *arguments: python("-m", "game", *arguments)
