"""The commands `run`, `replay`, `solve` and `playtest`."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from game import registry
from game.mode import Scripting, Verdict
from game.playtest.runs import RunResult
from game.playtest.summary import Summary
from game.replay import read_replay


@pytest.fixture
def level_file(tmp_path):
    def write(**keys):
        (tmp_path / "level.json").write_text(json.dumps(keys), encoding="utf-8")
        return "level.json"

    return write


@pytest.fixture
def blocks_with(monkeypatch):
    """Changes fields of Blocks' record."""
    blocks = registry.mode_named("blocks")
    return lambda **fields: monkeypatch.setitem(registry._modes, "blocks", replace(blocks, **fields))


def test_run_stops_at_the_end_of_the_game_and_exits_0_on_a_loss(fivefold, level_file):
    status, out, _ = fivefold("run", level_file(mode="blocks", lose={"seconds": 1}), "--seed", 7)
    assert status == 0
    assert out.startswith("Lost (out of time) at tick 60, with a score of 0. Seed 7, hash ")


def test_run_shows_the_seed_that_it_drew(fivefold):
    first = json.loads(fivefold("run", "blocks/classic", "--ticks", 5, "--json")[1])
    again = fivefold("run", "blocks/classic", "--ticks", 5, "--json", "--seed", first["seed"])[1]
    assert json.loads(again) == first


def test_a_trace_keeps_out_of_the_json_and_out_of_the_terminal_s_controls(fivefold, blocks_with):
    blocks_with(trace=lambda game: [f"at {game.tick}\x1b[2J"])
    _, out, err = fivefold("run", "blocks/classic", "--ticks", 2, "--trace", "--json")
    assert json.loads(out)["tick"] == 2
    assert err.splitlines() == [f"at {tick}\\x1b[2J" for tick in range(3)]


def test_a_recorded_run_replays_to_the_same_state(fivefold):
    _, ran, _ = fivefold("run", "blocks/classic", "--bot", "--ticks", 200, "--record", "a.replay", "--json")
    assert read_replay("a.replay").commands
    assert fivefold("replay", "a.replay", "--verify", "--json") == (0, ran, "")
    assert "matches the recording at 5 checkpoints" in fivefold("replay", "a.replay", "--verify")[1]


def test_verify_fails_on_a_changed_replay_and_on_a_cut_one(fivefold):
    fivefold("run", "blocks/classic", "--ticks", 200, "--record", "a.json")
    fields = json.loads(Path("a.json").read_bytes())
    fields["checkpoints"][2][1] = "0" * 16
    Path("a.json").write_text(json.dumps(fields), encoding="utf-8")
    status, out, err = fivefold("replay", "a.json", "--verify")
    assert (status, out) == (1, "")
    assert err.startswith("a.json: The checkpoint at tick 120 differs")
    Path("a.json").write_text(json.dumps(fields)[:99], encoding="utf-8")
    assert fivefold("replay", "a.json")[::2] == (
        1,
        "a.json: This replay is cut short or damaged: it is not valid JSON.\n",
    )


@pytest.mark.parametrize("options", [[], ["--record", "a.replay"]])
def test_a_run_that_crashes_leaves_its_replay_and_says_where(fivefold, faulty_rule, options):
    with pytest.raises(ZeroDivisionError) as crash:
        fivefold("run", "blocks/classic", *options)
    path = crash.value.__notes__[0].split('"')[1]
    assert "crashes in tick 100" in fivefold("replay", path, "--verify")[2]


def test_run_will_not_record_over_its_level(fivefold, level_file):
    level = level_file(mode="blocks")
    assert fivefold("run", level, "--record", level)[0] == 2
    assert json.loads(Path(level).read_bytes()) == {"mode": "blocks"}


def test_strategy_files_reach_the_mode_and_its_driver_plays(fivefold, blocks_with):
    given = {}

    def driver(game, files):
        given.update(files)
        return lambda game: game.tap("hard_drop")

    blocks_with(scripting=Scripting("", driver))
    _, out, _ = fivefold("run", "blocks/classic", "--strategy", "Red=a=b.py", "--ticks", 300, "--json")
    assert given == {"Red": Path("a=b.py")}
    assert json.loads(out)["status"] == "lost"


@pytest.mark.parametrize(
    "arguments",
    [
        "run blocks/classic --ticks -1",
        "run blocks/classic --record .",
        "run blocks/classic --strategy mine.py",
        "run blocks/classic --strategy Red=mine.py",
        "solve blocks/classic --seconds nan",
        "playtest blocks/classic --runs 0",
        "playtest blocks/classic --plot chart.txt",
    ],
)
def test_wrong_usage_exits_2(fivefold, arguments):
    status, out, err = fivefold(*arguments.split())
    assert (status, out) == (2, "")
    assert arguments.split()[2] in err


@pytest.mark.parametrize("command", ["run", "solve", "playtest", "replay"])
def test_a_missing_file_exits_1(fivefold, command):
    status, out, err = fivefold(command, "nowhere.json", "--json")
    assert (status, out) == (1, "")
    assert err.startswith("nowhere.json")


@pytest.mark.parametrize(
    ("verdict", "options", "status", "words"),
    [
        (Verdict(True, solution=[1], lines=("First this.",)), [], 0, "Solvable.\nFirst this.\n"),
        (Verdict(True, 2003), ["--count"], 0, "Solvable, in 2,003 ways."),
        (Verdict(True), ["--count"], 3, "Solvable, but not counted"),
        (Verdict(False, 0), [], 1, "There is no solution."),
        (Verdict(None), ["--seconds", "2"], 3, "Not known: time ran out after 2 s."),
        (Verdict(None, doubt="it is endless."), [], 3, "Not known: it is endless."),
    ],
)
def test_solve_tells_each_verdict_apart(fivefold, blocks_with, verdict, options, status, words):
    blocks_with(solve=lambda game, count, seconds: verdict)
    exit_status, out, _ = fivefold("solve", "blocks/classic", *options)
    assert (exit_status, out[: len(words)]) == (status, words)
    answer = json.loads(fivefold("solve", "blocks/classic", "--json", *options)[1])
    assert [answer[key] for key in ("solvable", "count", "solution")] == [
        None if status == 3 else verdict.solvable,
        verdict.count,
        verdict.solution,
    ]


@pytest.mark.parametrize("level", ["zomzom/classic", "tiles/sandbox"])
def test_solve_does_not_exit_as_if_unsolvable_for_a_level_that_is_no_puzzle(fivefold, level):
    status, out, err = fivefold("solve", level)
    assert (status, out) == (2, "")
    assert err.startswith(level)


def test_playtest_compares_the_lazy_bots_and_run_plays_the_same_game(fivefold, level_file):
    spawn = [{"prefab": "shambler", "position": [900, 360]}]
    level = level_file(mode="zomzom", stages=[{"spawn": spawn, "until": {"cleared": True}}])
    flags = ("--ticks", 120, "--seed", 1, "--json")
    reports = json.loads(fivefold("playtest", level, "--lazy", "all", "--runs", 1, *flags)[1])
    assert (reports["still-perfect"]["won"], reports["corner-blind"]["won"], len(reports)) == (1, 0, 6)
    state = json.loads(fivefold("run", level, "--lazy", "still-perfect", *flags)[1])
    assert state["tick"] == reports["still-perfect"]["results"][0]["ticks"]


@pytest.mark.parametrize(
    ("level", "lazy", "words"),
    [("zomzom/classic", "idle", "has: still-blind, "), ("blocks/classic", "all", "no lazy bots")],
)
def test_a_wrong_lazy_bot_is_told(fivefold, level, lazy, words):
    status, _, err = fivefold("playtest", level, "--lazy", lazy)
    assert status == 1
    assert words in err


def test_playtest_plays_the_games_of_run_however_many_workers_there_are(fivefold, level_file):
    level = level_file(mode="blocks", goal={"lines": 2})
    alone, shared = (
        json.loads(fivefold("playtest", level, "--runs", 3, "--json", "--workers", workers)[1])
        for workers in (1, 2)
    )
    assert alone == shared
    assert (alone["runs"], alone["won"]) == (3, 3)
    state = json.loads(fivefold("run", level, "--bot", "--seed", 3, "--json")[1])
    assert [alone["results"][2][key] for key in ("seed", "score", "ticks")] == [
        3,
        state["score"],
        state["tick"],
    ]


def test_playtest_says_what_ended_the_lost_games_and_draws_them(fivefold, level_file):
    level = level_file(mode="blocks", goal={"lines": 500}, lose={"seconds": 0.5})
    status, out, _ = fivefold("playtest", level, "--runs", 2, "--workers", 1, "--plot", "chart.png")
    assert status == 0
    assert "won 0 of 2 runs" in out
    assert "2  out of time (seeds 1, 2)" in out
    with Image.open("chart.png") as chart:
        areas = {color: area for area, color in chart.getcolors(2**16)}
    lost, won = (0xEE, 0x8A, 0x3C), (0x1F, 0x5F, 0xA8)
    assert areas[lost] > 50_000
    assert won not in areas


def test_the_summary_s_figures():
    endings = [("won", "")] * 5 + [("lost", "brute")] * 3 + [("lost", "spit"), ("playing", "")]
    runs = [
        RunResult(seed, *ending, 10 * seed, 60 * seed, {"kills": 2}) for seed, ending in enumerate(endings)
    ]
    data = Summary("", runs).to_data()
    assert [data[key] for key in ("runs", "won", "lost", "drawn", "unfinished")] == [10, 5, 4, 0, 1]
    assert data["win_rate_interval"] == [0.2366, 0.7634]
    assert data["score"] == {"min": 0, "q1": 22.5, "median": 45, "q3": 67.5, "max": 90, "mean": 45}
    assert data["seconds"]["max"] == 9
    assert list(data["causes"].items()) == [("brute", 3), ("spit", 1)]


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a terminal and a process group.")
def test_ctrl_c_stops_a_playtest_cleanly():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "game", "playtest", "blocks/classic", "--runs", "5000", "--workers", "2"]
    with subprocess.Popen(
        [*command, "--ticks", "30", "--json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1", "TTY_COMPATIBLE": "1"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"[1-9]\d*/5000", shown):
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        # The terminal closes only when the last worker has let go of it.
        with suppress(OSError):
            while more := os.read(screen, 4096):
                shown += more
        report = json.loads(process.stdout.read())
    os.close(screen)
    assert process.returncode == 130
    assert 0 < report["runs"] < 5000
    assert f"Stopped after {report['runs']:,} of 5,000 runs.".encode() in shown
    assert b"Traceback" not in shown
    assert b"Warning" not in shown
