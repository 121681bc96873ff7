"""The process in which a strategy file runs. It answers each line of JSON on stdin with one on stdout."""

import faulthandler
import io
import json
import os
import random
import reprlib
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from game.modes.battle.scripting.limits import GRACE_SECONDS, LONGEST_NOTE, MEMORY_BYTES, MOST_NOTES
from game.modes.battle.scripting.robot import Order, Robot
from game.modes.battle.scripting.round_state import RoundState, terrain_from

_MOST_FAULTS = 5


class OutOfTime(BaseException):
    """Not an `Exception`, so that a strategy's own `except Exception` lets it through."""


class _Printed(io.TextIOBase):
    """Replaces stdout and stderr. Keeps the start of the output, and the line number that wrote it."""

    def __init__(self, path: Path) -> None:
        self._path = str(path)
        self.text, self.line = "", 0

    def write(self, text: str) -> int:
        if text and not self.text:
            stack = traceback.walk_stack(sys._getframe())
            self.line = next((line for frame, line in stack if frame.f_code.co_filename == self._path), 0)
        self.text += text[: LONGEST_NOTE - len(self.text)]
        return len(text)


class StrategyRunner:
    """A loaded file, and its robots' memories."""

    def __init__(self, hello: dict[str, Any]) -> None:
        self._path, self._army = Path(hello["path"]), hello["army"]
        self._terrain = terrain_from(hello)
        self._rng = random.Random(hello["seed"])
        self._module = sys.modules["strategy"] = ModuleType("strategy")
        self._memories: dict[int, dict[Any, Any]] = {}
        self._shared: dict[Any, Any] = {}
        self._printed = sys.stdout = sys.stderr = _Printed(self._path)
        random.seed(hello["seed"])

    def load(self, seconds: float) -> dict[str, Any]:
        self._module.__file__ = str(self._path)
        sys.path.append(str(self._path.parent))
        try:
            with _time_limit(seconds):
                exec(compile(self._path.read_bytes(), str(self._path), "exec"), vars(self._module))
        except BaseException as error:
            return {"fault": self._blame(error, seconds)}
        if not callable(getattr(self._module, "act", None)):
            return {"fault": f"{self._at(1)}: it has no function act(robot)"}
        army = getattr(self._module, "ARMY", [])
        if army is not None and not (
            isinstance(army, list | tuple) and all(type(kind) is str for kind in army)
        ):
            return {"fault": f"{self._at(1)}: ARMY must be a list of kinds, or None"}
        return {"army": army}

    def play(self, message: dict[str, Any]) -> dict[str, Any]:
        state = RoundState(self._terrain, self._army, message, self._rng)
        self._memories = {seen.id: self._memories.get(seen.id, {}) for seen in state.own}
        words: list[str] = []
        said: list[tuple[int, str]] = []
        faults: dict[str, list[int]] = {}
        try:
            with _time_limit(message["seconds"]):
                for seen in state.own:
                    robot = Robot(seen, state, self._memories[seen.id], self._shared)
                    outcome = self._turn(robot)
                    words.append(outcome.word if isinstance(outcome, Order) else "w")
                    said += [(seen.id, f"says: {text}") for text in robot.said[:MOST_NOTES]]
                    if isinstance(outcome, str):
                        faults.setdefault(outcome, []).append(seen.id)
        except OutOfTime as error:
            return {"fault": self._blame(error, message["seconds"])}
        told = [(ids[0], _lost_turn(fault, len(ids))) for fault, ids in list(faults.items())[:_MOST_FAULTS]]
        notes = [[robot, text[:LONGEST_NOTE]] for robot, text in (told + said)[:MOST_NOTES]]
        return {"orders": " ".join(words), "notes": notes, "complaint": next(iter(faults), "")[:LONGEST_NOTE]}

    def _turn(self, robot: Robot) -> Order | str:
        """The robot's order, or else why it loses its turn."""
        self._printed.text = ""
        try:
            order = self._module.act(robot)
            if self._printed.text:
                text = reprlib.repr(self._printed.text.strip())
                return f"{self._at(self._printed.line)}: it printed {text}; use robot.say(...)"
            if isinstance(order, Order):
                return order
            line = getattr(getattr(self._module.act, "__code__", None), "co_firstlineno", 1)
            return f"{self._at(line)}: act returned {reprlib.repr(order)}, not an order such as robot.guard()"
        except OutOfTime:
            raise
        except BaseException as error:
            return self._blame(error, 0)

    def _blame(self, error: BaseException, seconds: float) -> str:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(self._path)]
        if isinstance(error, SyntaxError) and not lines:
            return f"{self._at(error.lineno or 1)}: {type(error).__name__}: {error.msg}"
        if isinstance(error, OutOfTime):
            what = f"it was still running after {seconds:.1f} s"
        elif isinstance(error, SystemExit):
            what = "it tried to exit"
        else:
            what = traceback.format_exception_only(error)[-1].strip()
        return f"{self._at(lines[-1] if lines else 0)}: {what}"

    def _at(self, line: int) -> str:
        return f"{self._path.name}:{line}" if line else self._path.name


def _lost_turn(fault: str, robots: int) -> str:
    return f"{f'and {robots - 1} more lose their' if robots > 1 else 'loses its'} turn: {fault}"


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Raises `OutOfTime` in the strategy. If that is caught or cannot interrupt it, the process exits."""

    def expire(signum: int, frame: FrameType | None) -> None:
        raise OutOfTime

    alarm = threading.Timer(seconds, _interrupt)
    faulthandler.dump_traceback_later(seconds + GRACE_SECONDS, exit=True, file=_CRASH_LOG)
    signal.signal(signal.SIGINT, expire)
    try:
        alarm.start()
        yield
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        alarm.cancel()
        faulthandler.cancel_dump_traceback_later()


def _interrupt() -> None:
    """With a real signal, which unlike `interrupt_main` also wakes a strategy that sleeps."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))


def _exit_softly(status: int) -> NoReturn:
    raise SystemExit(status)


# The game reads this descriptor, stderr, when the process has died, to learn on which line.
_CRASH_LOG = 2


def main() -> None:
    # Move the pipes to new descriptors, so that a strategy's own reads and writes cannot touch them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    faulthandler.enable(_CRASH_LOG)
    _limit_memory()
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
    sys.dont_write_bytecode = True
    end, os._exit = os._exit, _exit_softly
    script = None
    try:
        for line in requests:
            message = json.loads(line)
            if script is None:
                script = StrategyRunner(message)
                reply = script.load(message["seconds"])
            else:
                reply = script.play(message)
            replies.write(json.dumps(reply).encode() + b"\n")
            replies.flush()
    finally:
        # Not a plain exit, which would wait for any thread that the strategy has left running.
        end(0)
