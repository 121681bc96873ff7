"""What every test gets: the kit, a home folder of its own, and seeded property tests."""

import os
import sys
import tempfile

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["game.testing"]

# The levels and replays here are the data of other tests, and many are faulty or old on purpose.
collect_ignore_glob = ["*.json", "*.replay"]

_STEADY = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=25, derandomize=True, **_STEADY)
settings.register_profile("thorough", max_examples=500, derandomize=False, **_STEADY)
settings.load_profile("quick")


def pytest_collection_modifyitems(config, items):
    """Left out and not skipped, since a skipped window test fails in CI."""
    if sys.platform != "win32":
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("win32")])
        items[:] = [item for item in items if not item.get_closest_marker("win32")]


@pytest.fixture(scope="session", autouse=True)
def homes(tmp_path_factory):
    """Keeps fixtures that outlive a test away from the user's real home, too."""
    folder = tmp_path_factory.mktemp("homes")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FIVEFOLD_HOME", str(folder / "shared"))
        patch.delenv("FIVEFOLD_COMMAND", raising=False)
        yield folder


@pytest.fixture(autouse=True)
def _private_home(homes, monkeypatch):
    monkeypatch.setenv("FIVEFOLD_HOME", tempfile.mkdtemp(dir=homes))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """CI must not pass by leaving the window tests out."""
    report = yield
    in_ci = os.environ.get("CI", "").lower() in ("true", "1")
    if in_ci and report.skipped and item.get_closest_marker("window") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"A window test may not be skipped in CI. {report.longrepr[2]}"
    return report
