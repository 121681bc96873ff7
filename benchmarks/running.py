"""Runs each case in a fresh process, so that no case warms, bloats or crashes another."""

import importlib
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, nullcontext
from pathlib import Path

from benchmarks.bench import Bench, Unavailable
from benchmarks.cases import Case
from benchmarks.measurements import Measurement
from game.ui.launch import has_display

_XVFB = ("Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp", "-noreset")


def run_apart(case: Case, *, cpu: bool) -> list[Measurement]:
    try:
        with (
            _display() if case.needs_display else nullcontext(),
            tempfile.TemporaryDirectory(prefix="fivefold-bench-") as folder,
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up, (folder,)) as pool,
        ):
            return pool.submit(run_here, case, Bench(Path(folder), cpu)).result()
    except (Unavailable, BrokenProcessPool) as error:
        return [_no_figure(case, error)]


def run_here(case: Case, bench: Bench) -> list[Measurement]:
    """The case's measurements. If it stopped early, the last one gives the reason."""
    module, function = case.function.split(":")
    figures: list[Measurement] = []
    try:
        figures.extend(getattr(importlib.import_module(f"benchmarks.cases.{module}"), function)(bench))
    except Exception as error:
        figures.append(_no_figure(case, error))
    return figures


def _no_figure(case: Case, error: Exception) -> Measurement:
    title = case.about[0].upper() + case.about[1:]
    if isinstance(error, Unavailable):
        return Measurement(title, note=str(error), trouble="unavailable")
    return Measurement(title, note=f"{type(error).__name__}: {error}", trouble="failed")


def _set_up(folder: str) -> None:
    os.environ["FIVEFOLD_HOME"] = str(Path(folder, "home"))
    # Until it has freed one large block, glibc returns memory to the system whenever it can, and the
    # next side pays to fetch it again. That can halve a side's speed at random.
    bytes(30_000_000)
    # Some peers print a greeting, which must stay out of `--json`.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())


@contextmanager
def _display() -> Iterator[None]:
    """The user's display, or else Xvfb for as long as this lasts."""
    if has_display():
        yield
        return
    if not shutil.which("Xvfb"):
        raise Unavailable("there is no display, and Xvfb is not installed")
    with subprocess.Popen(_XVFB, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else b""
            if not number.isdigit():
                raise Unavailable("there is no display, and Xvfb did not start")
            os.environ["DISPLAY"] = f":{number.decode()}"
            yield
        finally:
            os.environ.pop("DISPLAY", None)
            server.terminate()
