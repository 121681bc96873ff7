"""The `window` marker: such a test gets a display, from Xvfb if need be, or is skipped with the reason."""

import os
import shutil
import subprocess
import sys

import pytest

# Xvfb picks a free display and prints its number. The shell ends it when its own input closes, that is,
# when pytest has gone, however it went. Ending it sooner would make Xlib abort pytest on its way out.
_XVFB = "Xvfb -displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset & exec >&-; read -r _; kill $!"

_OBSTACLE = pytest.StashKey[str]()
_SERVER = pytest.StashKey[subprocess.Popen[bytes]]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "window: opens a window; without a display, Xvfb is started for it")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.get_closest_marker("window"):
        require_display(item.config)


def require_display(config: pytest.Config) -> None:
    """Makes sure that this process has a display, or skips the test."""
    if _OBSTACLE not in config.stash:
        has_display = sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY")
        config.stash[_OBSTACLE] = "" if has_display else _start_xvfb(config)
    if config.stash[_OBSTACLE]:
        pytest.skip(config.stash[_OBSTACLE])


def _start_xvfb(config: pytest.Config) -> str:
    """Sets `DISPLAY`, or says why it cannot."""
    if not shutil.which("Xvfb"):
        return "There is no display, and Xvfb is not installed (on Debian: apt install xvfb)."
    lifeline, _held_until_exit = os.pipe()
    server = config.stash[_SERVER] = subprocess.Popen(
        ["/bin/sh", "-c", _XVFB],
        stdin=lifeline,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    os.close(lifeline)
    assert server.stdout is not None
    with server.stdout:
        number = server.stdout.readline().strip()
    if not number.isdigit():
        return "There is no display, and Xvfb did not start."
    os.environ["DISPLAY"] = f":{number.decode()}"
    return ""
