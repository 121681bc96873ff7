"""The parallel map."""

import multiprocessing
import os
import time

import pytest

from game.workers import parallel_map


def test_results_come_in_the_order_of_the_items():
    assert list(parallel_map(abs, range(0, -40, -1), label="", workers=2)) == list(range(40))
    assert list(parallel_map(abs, [], label="")) == []
    assert multiprocessing.active_children() == []


def test_a_fault_in_one_worker_ends_the_others_at_once():
    with pytest.raises(ValueError, match="non-negative"):
        list(parallel_map(time.sleep, [-1, 3600, 3600, 3600], label="", workers=2))
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_gives_a_message():
    with pytest.raises(ChildProcessError, match="worker process was ended"):
        list(parallel_map(os._exit, [1, 1], label="", workers=2))
