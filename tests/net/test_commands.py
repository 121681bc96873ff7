"""`host` and `join` as real processes on 127.0.0.1."""

import subprocess
import sys
import time

import pytest

from game.cli import host, join
from game.files import home
from game.replay import read_replay, verify
from tools.delaying_proxy import DelayingProxy


def test_two_play_through_a_slow_link_and_print_the_same_end(programs, duel, tmp_path):
    files = [tmp_path / "host.replay", tmp_path / "guest.replay"]
    host = programs.host(
        duel, "--no-window", "--seed", 7, "--ticks", 150, "--speed", 10, "--record", files[0]
    )
    with DelayingProxy(host.invite) as proxy:
        guest = programs.join(proxy.invite, "--name", "Bob", "--record", files[1])
        state = guest.finish()
        assert state == host.finish() and (state["tick"], state["seed"]) == (150, 7)
    assert "Bob joined." in host.said
    assert [verify(read_replay(file)) for file in files] == [None, None]


def test_launch_imports_no_network_code():
    code = "import sys, game.cli.menu, game.cli.play, game.cli.run; print('websockets' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.slow
def test_a_refused_guest_exits_with_1(programs, duel):
    host = programs.host(duel, "--dedicated")
    for invite, words in ((host.invite + "x", "secret is wrong"), ("nonsense", "not an invite")):
        guest = programs.join(invite)
        assert guest.finish(1) is None and words in guest.said


@pytest.mark.parametrize(("given", "seen"), [("", "Ada"), ("Grace", "Grace")])
def test_host_and_join_go_by_the_saved_name_unless_given_one(monkeypatch, duel, given, seen):
    home().mkdir(parents=True, exist_ok=True)
    (home() / "settings.json").write_text('{"format": 1, "player_name": "Ada"}', encoding="utf-8")
    rooms = []
    for module in (host, join):
        monkeypatch.setattr(module, "play", lambda room, **_: rooms.append(room))
    try:
        host.command(str(duel), listen="127.0.0.1", port=0, name=given)
        join.command(str(rooms[0].invite), name=given)
        deadline = time.monotonic() + 60
        while not ((lobby := rooms[1].guest.lobby) and all(lobby.seats)):
            assert time.monotonic() < deadline
            for room in rooms:
                room.update()
            time.sleep(0.005)
        assert [each.name.split()[0] for each in lobby.seats] == [seen, seen]
    finally:
        for room in rooms:
            room.close()
