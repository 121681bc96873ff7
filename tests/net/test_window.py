"""Hosting and joining in the window, with the other side in this process."""

import time

import pytest

from game import load_level
from game.net.host import Host, Terms
from game.net.room import Room
from game.replay import library, read_replay, verify
from systems.blocks.playfield import playfields

pytestmark = pytest.mark.window


def wait(window, other, done):
    deadline = time.monotonic() + 120
    while not done():
        assert time.monotonic() < deadline
        window.frames()
        other.update()
        if other.guest and other.guest.match:
            other.guest.match.update(1 / 60)
        time.sleep(0.001)


def showing(window):
    return type(window.screen).__name__


@pytest.fixture
def title(window):
    from game.ui.menus.title import TitleScreen

    window.app.change_settings(listen_address="127.0.0.1", listen_port=0, player_name="Ann")
    window.show(TitleScreen(window.app))


@pytest.fixture
def elsewhere(duel):
    """A host in the first seat."""
    room = Room.hosted(Host(load_level(duel), 2, Terms(seed=1, countdown=0)), "127.0.0.1", 0)
    room.take_a_seat("Hal")
    yield room
    room.close()


def test_host_a_match_play_it_out_and_have_a_rematch(window, title, duel):
    from game.ui.network.hosting import HostScreen

    window.show(HostScreen(window.app, load_level(duel)))
    window.press("Open the game")
    window.press("Copy invite")
    window.screen.room.host.terms = Terms(countdown=0)
    bob = Room.joined(window.window.get_clipboard_text(), "Bob", spectates=False, tell=print)
    wait(window, bob, lambda: bob.guest.lobby and bob.guest.lobby.seats[1].ready)
    assert [each.name for each in bob.guest.lobby.seats] == ["Ann", "Bob"] and not bob.guest.match
    window.press("Ready")
    wait(window, bob, lambda: bob.guest.match)
    for _ in range(40):
        bob.guest.match.game.tap("hard_drop")
    wait(window, bob, lambda: window.screen.dialog == "results")
    assert window.game.hash == bob.guest.match.game.hash
    window.press("Rematch")
    bob.guest.set_ready(True)
    wait(window, bob, lambda: bob.guest.match.number == 2)
    assert window.game.status == "playing" and len(window.app.screens) == 3
    window.key("ESCAPE")
    window.press("End the game for all")
    wait(window, bob, lambda: bob.guest.farewell)
    assert showing(window) == "TitleScreen" and bob.guest.farewell == "The host has left."


def test_join_play_with_the_keys_of_one_and_keep_the_replay_when_the_host_goes(window, title, elsewhere):
    window.window.set_clipboard_text(f"come and play: {elsewhere.invite}")
    window.press("Join")
    window.press("Take a seat")
    wait(window, elsewhere, lambda: showing(window) == "MatchScreen" and window.game.tick > 5)
    assert (window.view.context.seats, window.view.context.names) == ((1,), ("Hal", "Ann"))
    wait(window, elsewhere, lambda: not window.screen.match.is_waiting)
    left = next(each for each in window.screen.session.keymap.bindings if each.action == "left")
    before = [field.piece.pose for field in playfields(window.game.world)]
    window.key(window.screen.session.keymap.keys(left)[0])
    after = [field.piece.pose for field in playfields(window.game.world)]
    assert [new != old for old, new in zip(before, after, strict=True)] == [False, True]

    window.key("ESCAPE")
    window.press("Settings and controls")
    referee = elsewhere.host.referee
    tick = referee.game.tick
    wait(window, elsewhere, lambda: referee.game.tick > tick + 40)
    assert not referee.stalled
    window.key("ESCAPE")

    elsewhere.close()
    elsewhere.guest = None
    wait(window, elsewhere, lambda: window.screen.match.over)
    (kept,) = library.entries()
    window.press("Leave")
    assert showing(window) == "JoinScreen" and len(library.entries()) == 1
    assert verify(read_replay(kept.path)) is None


@pytest.mark.parametrize("level", ["zomzom/classic", "battle/duel"])
def test_the_host_stops_a_match_and_everyone_stays(window, level):
    from game.ui.network.lobby import LobbyScreen

    room = Room.hosted(Host(load_level(level), 2, Terms(countdown=0)), "127.0.0.1", 0)
    room.take_a_seat("Ann")
    window.show(LobbyScreen(window.app, room))
    bob = Room.joined(room.invite, "Bob", spectates=False, tell=print)
    wait(window, bob, lambda: room.host.playing and room.host.referee.game.tick > 5)
    window.key("ESCAPE")
    window.press("Stop this match")
    wait(window, bob, lambda: bob.guest.match.over and window.screen.dialog == "results")
    assert window.screen.session.results.headline == "Stopped by the host"
    assert window.game.hash == bob.guest.match.game.hash
    (kept,) = library.entries()
    assert verify(read_replay(kept.path)) is None
    window.press("Rematch")
    bob.guest.set_ready(True)
    wait(window, bob, lambda: bob.guest.match.number == 2)
    bob.close()


def test_a_guest_on_the_results_is_told_of_another_level(window, title, elsewhere):
    window.window.set_clipboard_text(elsewhere.invite)
    window.press("Join")
    window.press("Take a seat")
    wait(window, elsewhere, lambda: showing(window) == "MatchScreen" and window.game.tick > 5)
    elsewhere.host.stop_match()
    wait(window, elsewhere, lambda: "Rematch" in window.widgets())
    elsewhere.host.change_level(load_level("blocks/sprint"), 2)
    wait(window, elsewhere, lambda: "Ready" in window.widgets())
    assert "Rematch" not in window.widgets()


def test_join_offers_the_invite_of_a_game_that_was_never_left(window, title, elsewhere):
    from game.ui.network.joining import JoinScreen

    elsewhere.guest.set_ready(False)
    window.window.set_clipboard_text(elsewhere.invite)
    window.press("Join")
    window.press("Take a seat")
    wait(window, elsewhere, lambda: showing(window) == "LobbyScreen")
    window.window.set_clipboard_text("something else")
    assert JoinScreen(window.app).invite == elsewhere.invite
    window.key("ESCAPE")
    assert JoinScreen(window.app).invite == ""


def test_a_refusal_is_shown_beside_the_invite(window, title, elsewhere):
    window.window.set_clipboard_text(elsewhere.invite + "x")
    window.key("LCTRL+V")
    window.key("ENTER")
    wait(window, elsewhere, lambda: window.screen.error)
    assert "secret is wrong" in window.screen.error


def test_the_host_changes_the_players_and_fills_the_seats_with_bots(window):
    from game.ui.network.lobby import LobbyScreen

    room = Room.hosted(Host(load_level("zomzom/classic"), 2, Terms(countdown=0)), "127.0.0.1", 0)
    room.take_a_seat("Ann", ready=False)
    window.show(LobbyScreen(window.app, room))
    window.frames(2)
    for widget in ("option Players", "seat 2", "seat 3", "Ready"):
        window.press(widget)
        window.frames(2)
    window.wait(0.5)
    assert window.view.context.names == ("Ann", "Bot 2", "Bot 3")
    assert {command.player for _, command in window.game.journal} >= {1, 2}


def test_no_level_moves_once_the_picker_shows_it(window):
    from game.ui.network.level_picker import LevelPicker

    window.show(picker := LevelPicker(window.app, print, "blocks"))
    shown = set()
    for _ in range(60):
        shown.add(tuple(each.id for each in picker.listings))
        window.frames()
    empty, whole = sorted(shown)
    assert not empty and whole.index("blocks/versus-two-players") < whole.index("blocks/sprint")
