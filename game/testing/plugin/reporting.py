"""What a failing test adds to its report: each game's seed and replay, and boards side by side."""

import tempfile
from collections.abc import Generator
from hashlib import sha256
from pathlib import Path

import pytest

from game.files import file_stem
from game.replay import SUFFIX
from game.terminal import mod_options, plain
from game.testing.boards import EMPTY, side_by_side
from game.testing.failure_recorder import RECORDERS, FailureRecorder

# A property test starts many games, and the last are those that failed.
_MOST_GAMES = 3


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("fivefold").addoption(
        "--fivefold-replays",
        type=Path,
        metavar="DIR",
        help="where failing tests leave replays (pytest's cache)",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and (recorders := item.stash.get(RECORDERS, [])[-_MOST_GAMES:]):
        error = call.excinfo.value if call.excinfo else None
        text = "\n".join(_account(each, error, item, number) for number, each in enumerate(recorders, 1))
        # As a section of the traceback, it is shown whatever `--show-capture` says.
        if add_section := getattr(report.longrepr, "addsection", None):
            add_section("Fivefold", text)
        else:
            report.sections.append(("Fivefold", text))
    return report


def _account(recorder: FailureRecorder, error: BaseException | None, item: pytest.Item, number: int) -> str:
    game = recorder.game
    heading = plain(
        f"{game.level.id or game.level.title or game.mode.title}: seed {game.seed}, tick {game.tick}"
    )
    try:
        replay, remark = recorder.failure_replay(error)
        unique = sha256(ascii((item.nodeid, number)).encode()).hexdigest()[:6]
        path = _folder(item.config) / f"{file_stem(item.name)}-{unique}{SUFFIX}"
        replay.save(path)
    except Exception as reason:
        return f"{heading}\nIts replay could not be saved: {reason}"
    watch = " ".join(["To watch it: fivefold", *mod_options(), f'replay "{path}"'])
    return "\n".join(filter(None, (heading, watch, remark)))


def _folder(config: pytest.Config) -> Path:
    chosen: Path | None = config.getoption("fivefold_replays")
    if chosen is not None:
        return config.invocation_params.dir / chosen
    if hasattr(config, "cache"):
        return config.cache.mkdir("fivefold")
    return Path(tempfile.mkdtemp(prefix="fivefold-"))


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    if op == "==" and (a := _as_board(left)) and (b := _as_board(right)):
        return ["the boards differ", *side_by_side(a, b, ("left", "right"))]
    return None


def _as_board(value: object) -> list[str]:
    """Its rows, if it is a list of equally long rows of capitals and empty cells."""
    if not isinstance(value, list) or not all(isinstance(row, str) for row in value):
        return []
    cells = "".join(value)
    is_board = (
        EMPTY in cells and cells == cells.upper() and " " not in cells and len(set(map(len, value))) == 1
    )
    return value if is_board else []
