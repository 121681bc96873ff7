"""Real processes on 127.0.0.1, through a proxy that delays, stalls and cuts."""

import json
import time

import pytest

from game.replay import read_replay, verify
from game.unattended import TEN_MINUTES
from tools.delaying_proxy import DelayingProxy

pytestmark = pytest.mark.slow

TOUGH = 1_000_000
# Levels that bots do not finish in ten minutes. They are small, since every process plays every tick twice.
LONG = {
    "blocks": (4, {"extends": "blocks/versus-match", "options": None, "first_to": 99}),
    "battle": (
        2,
        {
            "extends": "battle/duel",
            "max_rounds": TOUGH,
            "prefabs": {"tank": {"health": TOUGH}},
            "budget": {"shop": ["tank"]},
        },
    ),
    "zomzom": (
        4,
        {
            "mode": "zomzom",
            "prefabs": {"player": {"health": TOUGH}},
            "stages": [{"spawn": [{"prefab": "s_zom"}, {"prefab": "shoot_zom"}]}],
        },
    ),
    "siege": (
        4,
        {
            "extends": "siege/first-night",
            "coach": False,
            "prefabs": {"core": {"health": TOUGH}},
            "repeat": {"last": 1, "more": 0, "tougher": 0},
            "stages": [
                {"pieces": 1, "spawn": [{"prefab": "plodder", "side": "west", "every": 20, "times": 4}]}
            ],
        },
    ),
}


def level_file(tmp_path, data):
    (path := tmp_path / "level.json").write_text(json.dumps(data), encoding="utf-8")
    return path


def wait_for_traffic(proxy, amount):
    """Until the players behind it have sent this many more bytes, as they do only while they play."""
    goal, deadline = proxy.sent[0] + amount, time.monotonic() + 120
    while proxy.sent[0] < goal:
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("mode", LONG)
def test_bots_play_ten_minutes_with_no_mismatch(programs, tmp_path, mode):
    players, data = LONG[mode]
    flags = "--dedicated", "--players", players, "--seed", 1, "--ticks", TEN_MINUTES, "--speed", 100
    host = programs.host(level_file(tmp_path, data), *flags, "--record", tmp_path / "host.replay")
    # A player may be 30 ticks ahead, so this round trip stands for 150 ms at 15 times the speed.
    with DelayingProxy(host.invite, round_trip=0.01, jitter=0.002) as proxy:
        files = [tmp_path / f"{seat}.replay" for seat in range(players)]
        guests = [programs.join(proxy.invite, "--bot", "--record", file) for file in files]
        states = [guest.finish(patience=1800) for guest in guests]
        assert states == [host.finish()] * players
    assert states[0]["tick"] == TEN_MINUTES and "differed" not in host.said
    replay = read_replay(tmp_path / "host.replay")
    assert [read_replay(file) for file in files] == [replay] * players
    assert len({data[-1] for _, data in replay.commands}) == players and len(replay.checkpoints) > 600
    assert verify(replay) is None


def test_a_match_outlives_a_stall_a_cut_and_a_crash_and_takes_a_spectator(programs, tmp_path):
    level = level_file(tmp_path, LONG["blocks"][1])
    host = programs.host(level, "--no-window", "--bot", "--players", 3)
    with DelayingProxy(host.invite) as rough, DelayingProxy(host.invite) as smooth:
        bob = programs.join(rough.invite, "--bot", "--name", "Bob", "--record", tmp_path / "bob.replay")
        host.wait_for("Bob joined")
        cy = programs.join(smooth.invite, "--bot", "--name", "Cy")
        wait_for_traffic(smooth, 4000)

        rough.stall()
        wait_for_traffic(smooth, 2000)
        rough.resume()
        wait_for_traffic(rough, 1000)
        rough.cut()
        host.wait_for("Bob is back")

        cy.process.kill()
        host.wait_for("Cy lost the connection")
        cy = programs.join(
            smooth.invite, "--bot", "--name", "Cy", "--record", tmp_path / "cy.replay", home=cy.home
        )
        host.wait_for("Cy is back")
        di = programs.join(host.invite, "--spectate", "--name", "Di")
        host.wait_for("Di is watching")
        wait_for_traffic(smooth, 4000)

        host.process.kill()
        for guest in (bob, cy, di):
            assert guest.finish(1)["status"] == "playing"
            assert "connection to the host was lost" in guest.said and "differed" not in guest.said
    (kept,) = di.home.glob("replays/recent/*")
    replays = [read_replay(file) for file in (tmp_path / "bob.replay", tmp_path / "cy.replay", kept)]
    assert [(replay.origin, verify(replay)) for replay in replays] == [(None, None)] * 3
