"""A pytest kit for Fivefold. Opt in with `pytest_plugins = ["game.testing"]` in your top `conftest.py`.

It gives the fixtures `play`, `world`, `window` and `screenshot`, the marker `window` and the names here; it
collects level files and replays as tests; and a failing test reports its seed and leaves a replay.

PYTEST_DONT_REWRITE: so a `conftest.py` may import from here before it opts in, with no warning.
"""

from game.testing.boards import assert_board
from game.testing.events import assert_event, assert_no_event, run_until
from game.testing.levels import assert_idling_does_not_win, assert_no_lazy_win, assert_winnable
from game.testing.monkey import Monkey
from game.unattended import attach_bot

__all__ = [
    "Monkey",
    "assert_board",
    "assert_event",
    "assert_idling_does_not_win",
    "assert_no_event",
    "assert_no_lazy_win",
    "assert_winnable",
    "attach_bot",
    "run_until",
]

pytest_plugins = ["game.testing.plugin"]
