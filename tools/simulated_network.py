"""A host and its guests in one thread, on a made-up clock, with links that delay. It opens no socket."""

import random
from collections import deque
from collections.abc import Callable
from typing import Any, Self

import msgspec

from game.level import Level
from game.net.guest import Guest
from game.net.host import Host, Terms
from game.net.link import Link
from game.net.protocol import GUEST_PACKETS, HOST_PACKETS, Packet, decoded, encoded
from game.unattended import seat_bot

FRAME = 1 / 60


class Wire(Link):
    """One end of a link. What it sends is encoded, delayed and decoded."""

    peer: "Wire"

    def __init__(self, network: "SimulatedNetwork", decoder: msgspec.json.Decoder[Any]) -> None:
        super().__init__()
        self.sent: list[bytes] = []
        self.stalled = False
        self._network, self._decoder = network, decoder
        self._under_way: deque[tuple[float, bytes]] = deque()

    def send(self, packet: Packet) -> None:
        self.sent.append(encoded(packet))
        self._under_way.append((self._network.arrival(), self.sent[-1]))

    def hang_up(self) -> None:
        self._under_way.append((self._network.arrival(), b""))

    def cut(self) -> None:
        self.closed = self.peer.closed = True

    def deliver(self) -> None:
        while self._under_way and self._under_way[0][0] <= self._network.now and not self.stalled:
            if (data := self._under_way.popleft()[1]) and not self.closed:
                self.peer.inbox.append(decoded(data, self._decoder))
            else:
                self.cut()


class SimulatedNetwork:
    """Each way takes half of `round_trip` seconds, give or take half of `jitter`."""

    def __init__(
        self, level: Level, players: int, round_trip: float = 0.15, jitter: float = 0.03, **terms: Any
    ) -> None:
        self.news: list[str] = []
        self.host = Host(level, players, Terms(**{"seed": 1, "countdown": 0} | terms), self.news.append)
        self.now = 0.0
        # Those that are updated in each frame, and those of them that a bot plays.
        self.guests: list[Guest] = []
        self._bots: list[Guest] = []
        self._wires: list[Wire] = []
        self._round_trip, self._jitter, self._random = round_trip, jitter, random.Random(0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.host.close()
        for guest in self.guests:
            if guest.match:
                guest.match.game.close()

    def arrival(self) -> float:
        return self.now + (self._round_trip + self._random.uniform(-self._jitter, self._jitter)) / 2

    def dial(self) -> Wire:
        near, far = Wire(self, GUEST_PACKETS), Wire(self, HOST_PACKETS)
        near.peer, far.peer, far.ping = far, near, self._round_trip
        self._wires += near, far
        self.host.admit(far, self.now)
        return near

    def join(self, name: str = "", *, bot: bool = False, **options: Any) -> Guest:
        """Waits for the host's answer, so that seats are taken in order."""
        guest = Guest(self.dial, name, tell=self.news.append, **options)
        self.guests.append(guest)
        self._bots += [guest] * bot
        self.run_until(lambda: guest.lobby or guest.farewell)
        return guest

    def carry(self) -> None:
        """Lets a frame's time pass for the links and the host."""
        self.now += FRAME
        for wire in self._wires:
            wire.deliver()
        self.host.update(self.now)

    def frame(self) -> None:
        self.carry()
        for guest in self.guests:
            guest.update(self.now)
            if match := guest.match:
                if guest in self._bots and match.bot is None and match.seat is not None:
                    match.bot = seat_bot(match.game, match.seat)
                match.update(FRAME)

    def run(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME)):
            self.frame()

    def run_until(self, done: Callable[[], object], most_seconds: float = 30) -> None:
        deadline = self.now + most_seconds
        while not done():
            if self.now > deadline:
                raise TimeoutError(f"It has not happened after {most_seconds} simulated seconds.")
            self.frame()
