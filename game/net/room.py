"""`Room`: all that one program runs of a game across a network. That is a host, a guest, or both."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Self

from game.net.dialer import dial
from game.net.guest import Guest
from game.net.host import Host
from game.net.link import Link, LocalLink
from game.net.listener import Listener


@dataclass(slots=True)
class Room:
    invite: str
    guest: Guest | None = None
    host: Host | None = None
    listener: Listener | None = None

    @classmethod
    def hosted(cls, host: Host, address: str, port: int) -> Self:
        """Starts to listen. Raises `OSError`."""
        listener = Listener(address, port)
        return cls(listener.invite, host=host, listener=listener)

    @classmethod
    def joined(cls, invite: str, name: str, *, spectates: bool, tell: Callable[[str], object]) -> Self:
        return cls(invite, Guest(partial(dial, invite), name, spectates=spectates, tell=tell))

    def take_a_seat(self, name: str, *, ready: bool = True) -> Guest:
        """Adds the host's own player."""
        host = self.host
        assert host

        def connect() -> Link:
            link = LocalLink()
            host.admit(link.peer, time.monotonic(), is_host=True)
            return link

        self.guest = Guest(connect, name, ready=ready, tell=host.tell)
        # Before anyone else can take the first seat.
        self.pass_on()
        return self.guest

    def report_to(self, tell: Callable[[str], object]) -> None:
        for party in (self.host, self.guest):
            if party:
                party.tell = tell

    def update(self) -> None:
        """Handles what has arrived. The caller updates the guest's match."""
        now = time.monotonic()
        if self.host and self.listener:
            for link in self.listener.arrivals():
                self.host.admit(link, now)
            self.host.update(now)
        if self.guest:
            self.guest.update(now)

    def pass_on(self) -> None:
        """Has the host act at once on what its own player has just sent."""
        if self.host and self.listener:
            self.host.update(time.monotonic())

    def close(self) -> None:
        if self.guest:
            self.guest.leave()
        if self.host and self.listener:
            self.host.close()
            self.listener.close()
            self.listener = None
