"""The kit as another project meets it: pytest in a process and a folder of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.replay import Playback, Recorder, read_replay, verify

ROOT = Path(__file__).parents[2]

FAILING = """
from components.core.progress import Progress
from systems.judging import Judging

def test_commands(play):
    game = play("blocks/classic")
    game.tap("hard_drop")
    game.step(70)
    assert game.state()["board"][-2:] == ["..........", "XXXXXXXXX."]

def test_closed(play):
    with play("blocks/classic", seed=8) as game:
        game.step(5)
        assert False

def test_staged(play):
    game = play("blocks/classic")
    game.world.single(Progress).score = 500
    game.step(70)
    assert False

def test_meddled(play):
    game = play("blocks/classic")
    game.step(10)
    game.world.single(Progress).score = 600
    game.step(10)
    assert False

def test_crashed(play, monkeypatch):
    game = play("blocks/classic")
    game.step(10)
    monkeypatch.setattr(Judging, "process", lambda self: 1 / 0)
    game.step(10)

def test_passes(play):
    assert play({"mode": "blocks", "seed": 3}).seed == 3
"""


def run_pytest(folder, *arguments, **variables):
    outer = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    environment = outer | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "200"}
    command = [sys.executable, "-m", "pytest", "-rA", "-W", "error::pytest.PytestWarning", *arguments]
    command.append(f"--basetemp={folder / '.tmp'}")
    return subprocess.run(
        command,
        cwd=folder,
        env=environment | variables,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ).stdout


def outcomes(report):
    return {name: outcome for outcome, name in re.findall(r"^(PASSED|FAILED|ERROR) (\S+)", report, re.M)}


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


@pytest.fixture(scope="module")
def failures(tmp_path_factory):
    """The report of the failing tests, and their replays by name."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "test_mine.py").write_text(FAILING, encoding="utf-8")
    report = run_pytest(folder, "-p", "game.testing", "--fivefold-seed", "41", "--show-capture=no")
    paths = [Path(path) for path in re.findall(r'fivefold replay "(.*)"', report)]
    return report, {path.name.split("-")[1]: read_replay(path) for path in paths}


def test_a_failing_test_reports_its_seed_and_leaves_a_replay(failures):
    report, replays = failures
    assert "5 failed, 1 passed" in report
    assert "blocks/classic: seed 41, tick 70" in report
    assert re.search(r"the boards differ\n.*row +left +right +differences", report)
    assert sorted(replays) == ["closed", "commands", "crashed", "meddled", "staged"]
    assert (replays["commands"].ticks, len(replays["commands"].commands)) == (70, 2)
    assert (replays["closed"].seed, replays["closed"].ticks) == (8, 5)
    assert (replays["crashed"].ticks, replays["crashed"].crash[:17]) == (11, "ZeroDivisionError")
    assert [verify(replay) for replay in replays.values()] == [None] * 5


@pytest.mark.parametrize(("name", "first_tick", "score"), [("staged", 0, 500), ("meddled", 20, 600)])
def test_the_replay_of_a_test_that_reached_into_the_world_shows_that_world(failures, name, first_tick, score):
    report, replays = failures
    assert report.count("shows only the last state") == 1
    with Playback(replays[name]) as playback:
        assert (playback.first_tick, playback.game.progress.score) == (first_tick, score)


def test_each_level_and_choice_of_a_pack_is_tested(tmp_path):
    level = {"mode": "blocks", "goal": {"lines": 1}, "height": 8}
    files = {
        "pack.json": {"levels": ["a.json", "b.json"], "carry": ["lives"]},
        "a.json": level,
        "b.json": level | {"options": {"pace": {"usual": {}, "typo": {"widht": 5}}}},
    }
    for name, data in files.items():
        (tmp_path / name).write_text(json.dumps(data), encoding="utf-8")
    report = run_pytest(tmp_path, "-p", "game.testing")
    assert "FAILED pack.json::starts[b.json,pace=typo]" in report
    assert "1 failed, 7 passed" in report


def test_a_designer_s_folder_is_a_test_suite(play, tmp_path):
    files = {
        "good.json": {"mode": "blocks", "goal": {"lines": 1}, "height": 8},
        "free.json": {"extends": "blocks/classic"},
        "easy.json": {"mode": "blocks", "goal": {"seconds": 1}},
        "typo.json": {"mode": "blocks", "widht": 5},
        "package.json": {"name": "no level"},
    }
    for name, data in files.items():
        (tmp_path / name).write_text(json.dumps(data), encoding="utf-8")
    (tmp_path / "cut.json").write_text('{"mode": "blo', encoding="utf-8")
    (tmp_path / "cut.replay").write_bytes(b"\x1f\x8b")
    idle = Recorder(play(files["good.json"])).replay()
    idle.save(tmp_path / "idle.json")
    shutil.copy(tmp_path / "good.json", tmp_path / "stale.json")
    idle.save(tmp_path / "stale.replay")

    report = run_pytest(tmp_path, "-p", "game.testing")
    found = outcomes(report)
    assert sorted(name for name, outcome in found.items() if outcome != "PASSED") == [
        "cut.json::starts",
        "cut.replay::plays_the_same",
        "easy.json::needs_a_player",
        "stale.json::can_be_won",
        "typo.json::starts",
    ]
    assert {"good.json::can_be_won", "free.json::starts", "idle.json::plays_the_same"} < set(found)
    assert len(found) == 15
    assert re.search(r'typo.json:1:20: .*Did you mean "width"', report)
    assert "Traceback" not in report


@pytest.mark.window
def test_the_examples_in_the_manual_pass(tmp_path):
    opt_in, *tests = examples("testing.md")
    (tmp_path / "conftest.py").write_text(opt_in, encoding="utf-8")
    (tmp_path / "test_manual.py").write_text("\n".join(tests), encoding="utf-8")
    # With no display, so that the kit has to start one.
    report = run_pytest(tmp_path, **({"DISPLAY": ""} if shutil.which("Xvfb") else {}))
    assert list(outcomes(report).values()) == ["PASSED"] * "".join(tests).count("def test_"), report


def test_the_example_of_recording_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = examples("replays.md")
    exec(example, {})
    assert read_replay("drop.replay").ticks == 120


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere there is always a display.")
@pytest.mark.parametrize(("ci", "ending"), [("", "1 skipped"), ("true", "1 error")])
def test_with_no_display_and_no_xvfb_a_window_test_is_skipped_but_not_in_our_ci(tmp_path, ci, ending):
    shutil.copy(ROOT / "tests" / "conftest.py", tmp_path)
    (tmp_path / "test_mine.py").write_text("def test_it(window): pass", encoding="utf-8")
    report = run_pytest(tmp_path, DISPLAY="", PATH=str(tmp_path), CI=ci)
    assert ending in report
    assert "Xvfb is not installed" in report
