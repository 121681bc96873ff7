"""What a strategy starts ends with the game, however the game ends."""

import signal
import subprocess
import sys
import time

import pytest
from filelock import FileLock

# Its helper holds a lock for as long as it lives.
STRATEGY = '''
import os, subprocess, sys, time
HELPER = """
import filelock, pathlib, sys, time
with filelock.FileLock(sys.argv[1] + ".lock"):
    pathlib.Path(sys.argv[1] + ".ready").touch()
    time.sleep(60)
"""
subprocess.Popen([sys.executable, "-c", HELPER, f"{__file__}-{os.getpid()}"])

def act(robot):
    time.sleep(0.005)
    return robot.guard()
'''


@pytest.mark.parametrize("ending", ["kill", *["interrupt"] * (sys.platform != "win32")])
def test_a_strategys_children_end_with_a_tournament(tmp_path, ending):
    files = [tmp_path / "a.py", tmp_path / "b.py"]
    for file in files:
        file.write_text(STRATEGY, encoding="utf-8")
    command = [sys.executable, "-m", "game", "tournament", *files, "--workers", "2"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as tournament:
        try:
            deadline = time.monotonic() + 40
            while sum(map(is_held, tmp_path.glob("*.ready"))) < 4:
                assert time.monotonic() < deadline and tournament.poll() is None
                time.sleep(0.1)
            if ending == "interrupt":
                tournament.send_signal(signal.SIGINT)
                tournament.wait(10)
        finally:
            tournament.kill()
    assert not any(is_held(ready, seconds=10) for ready in tmp_path.glob("*.ready"))


def is_held(ready, seconds=0):
    try:
        with FileLock(ready.with_suffix(".lock"), timeout=seconds):
            return False
    except TimeoutError:
        return True
