"""The listener's guards, on real sockets of 127.0.0.1."""

import socket
import time
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from game import load_level
from game.net import listener
from game.net.host import Host, Terms
from game.net.protocol import MOST_GUEST_BYTES, PROTOCOL, Hello, Ready, encoded
from game.net.room import Room

HELLO = encoded(Hello(PROTOCOL, spectates=True))


class Hosted:
    def __init__(self, level, stack):
        self._stack, self._rooms = stack, []
        self.room = self._keep(Room.hosted(Host(level, 2, Terms()), "127.0.0.1", 0))
        self.address = "127.0.0.1", urlsplit(self.room.invite).port

    def _keep(self, room):
        self._rooms.append(room)
        self._stack.callback(room.close)
        return room

    def join(self, invite=None):
        guest = self._keep(Room.joined(invite or self.room.invite, "", spectates=False, tell=print)).guest
        self.wait(lambda: guest.lobby or guest.farewell)
        return guest

    def wait(self, done):
        deadline = time.monotonic() + 60
        while not done():
            assert time.monotonic() < deadline
            for room in self._rooms:
                room.update()
            time.sleep(0.002)

    def websocket(self):
        return self._stack.enter_context(connect(self.room.invite, proxy=None, compression=None))

    def socket(self):
        return self._stack.enter_context(socket.create_connection(self.address, timeout=60))


@pytest.fixture
def hosted(duel):
    with ExitStack() as stack:
        yield Hosted(load_level(duel), stack)


def is_dropped(plain_socket):
    with suppress(ConnectionError):
        while plain_socket.recv(4096):
            pass
    return True


def test_a_wrong_secret_is_refused_after_a_wait(hosted):
    started = time.monotonic()
    assert "secret is wrong" in hosted.join(hosted.room.invite + "x").farewell
    assert time.monotonic() - started >= 0.9 * listener.WRONG_TRY_SECONDS
    assert hosted.room.host.deserted


def test_the_right_secret_does_not_wait_behind_wrong_ones(hosted, monkeypatch):
    monkeypatch.setattr(listener, "WRONG_TRY_SECONDS", 1000)
    monkeypatch.setattr(listener, "HANDSHAKE_SECONDS", 1000)
    for _ in range(5):
        hosted.socket().sendall(b"GET /guess HTTP/1.1\r\nHost: here\r\n\r\n")
    assert hosted.join().lobby.you == 0


@pytest.mark.parametrize(
    "messages",
    [
        [b"\xff\x00junk"],
        [HELLO, "[" * 50_000],
        [HELLO, '{"type": "Input", "match": 1, "tick": -1}'],
        [HELLO, b" " * (MOST_GUEST_BYTES + 1)],
        [HELLO, *[encoded(Ready("", True))] * 20_000],
    ],
    ids=["junk", "nested", "out of range", "too large", "flood"],
)
def test_garbage_and_floods_cost_only_the_sender_its_link(hosted, messages):
    ann, sender = hosted.join(), hosted.websocket()
    with pytest.raises(ConnectionClosed):
        for message in messages:
            sender.send(message)
        while True:
            sender.recv(timeout=60)
    bob = hosted.join()
    hosted.wait(lambda: ann.match and bob.match)
    assert not ann.farewell and not ann.lobby.spectators


def test_what_is_not_a_websocket_is_dropped(hosted, capfd):
    (stranger := hosted.socket()).sendall(b"\x16\x03\x01 hello\r\n\r\n")
    assert is_dropped(stranger) and hosted.join().lobby and capfd.readouterr().err == ""


def test_silent_connections_cannot_fill_the_host(duel, monkeypatch):
    monkeypatch.setattr(listener, "HANDSHAKE_SECONDS", 1000)
    with ExitStack() as stack:
        hosted = Hosted(load_level(duel), stack)
        silent = [hosted.socket() for _ in range(listener.MOST_STRANGERS + 1)]
        assert is_dropped(silent[0]) and hosted.join().lobby


def test_a_silent_connection_is_dropped(duel, monkeypatch):
    monkeypatch.setattr(listener, "HANDSHAKE_SECONDS", 0.05)
    with ExitStack() as stack:
        assert is_dropped(Hosted(load_level(duel), stack).socket())


def test_a_port_in_use_and_a_host_that_has_gone_are_named(hosted):
    with pytest.raises(OSError, match=f"Cannot listen on 127.0.0.1, port {hosted.address[1]}"):
        listener.Listener(*hosted.address)
    ann = hosted.join()
    hosted.room.close()
    hosted.wait(lambda: ann.farewell)
    assert ann.farewell == "The host has left."
    assert "No host answers at 127.0.0.1" in hosted.join().farewell
