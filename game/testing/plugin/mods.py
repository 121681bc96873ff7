"""Loads mods for a test run, and reports those that fail."""

from pathlib import Path

import pytest

from game.registry import load_failures, load_mod_files
from game.terminal import plain


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("fivefold").addoption(
        "--fivefold-mod", type=Path, action="append", default=[], metavar="FILE", help="load a mod's file"
    )


def pytest_configure(config: pytest.Config) -> None:
    load_mod_files(config.getoption("fivefold_mod"))


def pytest_report_header() -> list[str]:
    return [plain(failure) for failure in load_failures()]
