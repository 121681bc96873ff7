"""Runs one function over many items on every core, in order, with a progress bar."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

T = TypeVar("T")
R = TypeVar("R")

_MOST_WORKERS = 61  # Windows can wait for no more.


def core_count() -> int:
    """The cores that this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def parallel_map(
    function: Callable[[T], R], items: Sequence[T], *, label: str, workers: int | None = None
) -> Generator[R, None, None]:
    """Yields `function(item)` for each item, in order. The bar shows on stderr, if that is a terminal.

    Workers are spawned, so the function and the items must pickle; they may start children of their own.
    Ctrl-C, an exception in a worker, or closing the generator ends every worker at once and silently.
    With one worker or one item, the work is done in this process.
    """
    count = min(workers or core_count(), len(items), _MOST_WORKERS)
    results = _pooled(function, items, count) if count > 1 else (function(item) for item in items)
    with closing(results), _progress_bar() as bar:
        task = bar.add_task(label, total=len(items))
        for result in results:
            bar.advance(task)
            yield result


def _progress_bar() -> Progress:
    console = Console(stderr=True)
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )


def _pooled(function: Callable[[T], R], items: Sequence[T], count: int) -> Generator[R, None, None]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), initializer=_start_worker)
    try:
        with _interrupts_held():
            futures = [pool.submit(function, item) for item in items]
        for future in futures:
            yield future.result()
    except BrokenProcessPool:
        raise ChildProcessError("A worker process was ended from outside, or ran out of memory.") from None
    finally:
        with _interrupts_held():
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            pool.shutdown()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Puts Ctrl-C off. A worker started meanwhile inherits that, and so prints nothing while it imports."""
    if sys.platform == "win32":
        yield
    else:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
