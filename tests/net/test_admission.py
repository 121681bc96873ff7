"""What the host refuses from a guest, and a guest from the host."""

import json
from unittest.mock import MagicMock

import pytest
from msgspec.structs import replace
from PIL import Image

from game import load_level
from game.level.packs.archive import zipped
from game.net.host import HELLO_SECONDS
from game.net.invite import invite_to, new_secret, read_invite
from game.net.offers import accept_offer, make_offer
from game.net.protocol import MOST_SPECTATORS, PROTOCOL, Begin, Hello, Input, Ticks


@pytest.mark.parametrize(
    ("ahead", "commands", "words"),
    [
        (1, [["press", "hard_drop", 0]], "only their own seat"),
        (1, [["press", "restart", 1]], "only their own seat"),
        (1, [["press", "fly", 1]], "no action 'fly'"),
        (1, [["send", "das", {"a": []}, 1]], "das must be"),
        (1, [[["press"], 1]], "not a command"),
        (1, [["move", 10**400, 0, 1]], "cannot be played"),
        (500, [], "wrong tick"),
        (-5, [], "wrong tick"),
    ],
)
def test_a_command_that_a_seat_may_not_send_costs_it_the_link_and_the_others_nothing(
    network, ahead, commands, words
):
    net = network()
    ann, bob = net.join(), net.join()
    net.run(0.6)
    tick, start = bob.match.prediction.tick, ann.match.game.tick
    bob.link.send(Input(1, tick + ahead, [(tick, commands)] if commands else []))
    net.run(1)
    assert words in bob.farewell
    assert not net.host.referee.game.journal and ann.match.game.tick - start >= 59


def test_a_spectator_commands_nothing(network):
    net = network()
    net.join(), net.join()
    cy = net.join(spectates=True)
    net.run_until(lambda: cy.match)
    cy.link.send(Input(1, 5, [(4, [["press", "left", 0]])]))
    net.run(0.5)
    assert "spectator cannot" in cy.farewell and not net.host.referee.game.journal


def test_a_link_that_says_nothing_is_dropped(network):
    net = network()
    silent = net.dial()
    net.run(HELLO_SECONDS + 0.5)
    assert silent.closed


def test_spectators_are_limited(network):
    net = network(round_trip=0, jitter=0)
    for _ in range(MOST_SPECTATORS):
        net.dial().send(Hello(PROTOCOL, spectates=True))
    assert "which is the limit" in net.join(spectates=True).farewell


def test_another_protocol_is_refused_by_name(network, monkeypatch):
    monkeypatch.setattr("game.net.guest.PROTOCOL", 99)
    assert f"protocol {PROTOCOL}, and this game protocol 99" in network().join().farewell


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"revision": 99}, "revision 99 of Blocks"),
        ({"mode": "frost"}, '"frost" comes from a mod, that mod is missing'),
        ({"digest": "other"}, "built-in levels or prefabs of Blocks differ"),
        ({"pack": zipped({"pack.json": b"{}", "../out.json": b"{}"})}, "leads outside the pack"),
        ({"pack": b"junk"}, "not a pack"),
        ({"players": 9}, "not 9"),
    ],
)
def test_a_level_that_cannot_be_played_here_is_refused_by_name_and_frees_the_seat(network, change, words):
    net = network()
    net.host.offer = replace(net.host.offer, **change)
    assert words in net.join().farewell
    net.run(0.5)
    assert net.host.deserted and not net.host.playing


@pytest.mark.parametrize(
    "packet",
    [
        Ticks(0),
        Ticks(500, [(499, [["press", "left", 7]])]),
        Begin(1, 1, ["", ""], 0, 99, 1, 0, state='{"format": 1}'),
        Begin(2, 1, ["", ""], 5, 99, 1, 0),
    ],
)
def test_a_faulty_message_from_the_host_ends_the_match_in_words(network, packet):
    net = network()
    ann, _ = net.join(), net.join()
    net.run(0.7)
    ann.link.peer.send(packet)
    net.run(0.3)
    assert ann.farewell.startswith("The host sent a faulty message.") and ann.match.over


def test_names_stay_text(network):
    net = network()
    net.dial().send(Hello(PROTOCOL, "\x1b[2J\nEve\u202e" + "e" * 50))
    net.run(0.3)
    name = net.join().lobby.seats[0].name
    assert name == r"\x1b[2J Eve\u202eeee" and net.news[0] == f"{name} joined."


def test_the_level_arrives_with_its_images_and_choices(tmp_path):
    (folder := tmp_path / "mine").mkdir()
    Image.new("RGB", (4, 4), "red").save(folder / "face.png")
    options = {"pace": {"calm": {}, "wild": {"title": "Wild"}}}
    data = {"extends": "zomzom/classic", "prefabs": {"s_zom": {"sprite": "face.png"}}, "options": options}
    (folder / "yard.json").write_text(json.dumps(data), encoding="utf-8")
    offer, _ = make_offer(load_level(folder / "yard.json", options={"pace": "wild"}), 1)
    picture = (folder / "face.png").read_bytes()
    folder.rename(tmp_path / "gone")
    level = accept_offer(offer)
    assert level.title == "Wild" and (level.folder / "face.png").read_bytes() == picture


@pytest.mark.parametrize(
    "text",
    ["wss://play.example/a/abc", 'Invite: "wss://play.example/a/abc".', " <WSS://play.example/a/abc>\n"],
)
def test_an_invite_is_found_among_words(text):
    assert read_invite(text) == "wss://play.example/a/abc"


@pytest.mark.parametrize("text", ["", "http://a/b", "ws://a:port/b", "ws://a:1", "ws:///b", "ws://[/b"])
def test_what_is_no_invite_is_refused(text):
    with pytest.raises(ValueError, match="invite"):
        read_invite(text)


def test_an_invite_names_an_address_that_others_can_reach(monkeypatch):
    monkeypatch.setattr("game.net.invite.socket", sockets := MagicMock())
    sockets.socket().__enter__().getsockname.return_value = ("192.168.1.20", 1)
    assert invite_to("0.0.0.0", 7, "s") == "ws://192.168.1.20:7/s"
    assert invite_to("::1", 7, "s") == "ws://[::1]:7/s"
    sockets.socket.side_effect = OSError
    assert invite_to("0.0.0.0", 7, "s") == "ws://127.0.0.1:7/s"
    assert len(new_secret()) == 16 and new_secret() != new_secret()
