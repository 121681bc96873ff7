"""`Guest`: one player or spectator, from the lobby through any number of matches."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from platform import node

from game.files import home
from game.level import Level
from game.net.link import Link
from game.net.match import Match
from game.net.offers import accept_offer
from game.net.protocol import (
    PROTOCOL,
    Begin,
    Bye,
    End,
    Hello,
    Lobby,
    News,
    Offer,
    Packet,
    ProtocolError,
    Ready,
    Ticks,
    tidy_name,
)
from game.terminal import plain

# How long it tries to get back to a host that it has lost.
REDIAL_SECONDS = 10
_REDIAL_PAUSE = 0.5
_LOST = "The connection to the host was lost."


class Guest:
    """Call `update` often. Whoever shows a `match` calls its `update` too, and closes its game.

    Args:
        dial: Starts a new link to the host.
        tell: Gets a sentence for each thing that happens.
    """

    def __init__(
        self,
        dial: Callable[[], Link],
        name: str = "",
        *,
        spectates: bool = False,
        ready: bool = True,
        tell: Callable[[str], object] = lambda news: None,
    ) -> None:
        self.tell = tell
        self.level: Level | None = None
        # The level's id, if the host says that it is a built-in one.
        self.built_in = ""
        self.lobby: Lobby | None = None
        # The latest, which stays once it is over.
        self.match: Match | None = None
        self.ready = ready
        # Why it is no longer with the host, in a player's words.
        self.farewell = ""
        # Whether that was against its will, and before the end of a match.
        self.was_cut_short = False
        # When the link was lost, while it tries for another.
        self.lost_at: float | None = None
        self._dial, self._name, self._spectates = dial, tidy_name(name), spectates
        self._token, self._offer = secrets.token_hex(16), ""
        self._dialled_at = 0.0
        self.link = self._connect()

    def set_ready(self, ready: bool) -> None:
        self.ready = ready
        if self._offer:
            self._send(Ready(self._offer, ready))

    def leave(self, why: str = "") -> None:
        """`why` is for a parting that the player did not choose."""
        if not self.farewell:
            self.farewell, self.lost_at = why or "You have left.", None
            self.was_cut_short = bool(why) and not (self.match and self.match.is_decided)
            self.link.close()
        if self.match and not self.match.over:
            # With its end in hand, a match can be played out.
            self.match.cut_off() if self.match.is_decided else self.match.abandon()

    def update(self, now: float) -> None:
        try:
            for packet in self.link.receive():
                if not self.farewell:
                    self._handle(packet)
        except ProtocolError as error:
            self.leave(plain(f"The host sent a faulty message. {error}"))
        if self.link.exhausted and not self.farewell:
            self._redial(now)

    def _connect(self) -> Link:
        link = self._dial()
        mark = sha256(ascii((node(), home())).encode()).hexdigest()[:32]
        match = self.match.number if self.match and not self.match.over else 0
        link.send(Hello(PROTOCOL, self._name, self._spectates, self._token, mark, self._offer, match))
        return link

    def _send(self, packet: Packet) -> None:
        self.link.send(packet)

    def _redial(self, now: float) -> None:
        if self.level is None:
            self.leave(self.link.trouble or _LOST)
        elif self.lost_at is None:
            self.lost_at = now
            if self.match and not self.match.over:
                self.match.cut_off()
        elif now > self.lost_at + REDIAL_SECONDS:
            self.leave(_LOST)
        elif now > self._dialled_at + _REDIAL_PAUSE:
            self._dialled_at, self.link = now, self._connect()

    def _handle(self, packet: Packet) -> None:
        match packet:
            case Bye(reason):
                self.leave(plain(reason) or "The host has left.")
            case Offer():
                self._load(packet)
            case News(text):
                self.tell(plain(text))
            case Lobby():
                self.lobby = packet
            case Begin() if self.level:
                self._begin(self.level, packet)
            case Ticks() if self.match:
                self.match.take_ticks(packet)
            case End() if self.match:
                self.match.take_end(packet)
            case _:
                raise ProtocolError("It came out of turn.")

    def _load(self, offer: Offer) -> None:
        self.lost_at = None
        if offer.id != self._offer:
            try:
                self.level, self._offer, self.built_in = accept_offer(offer), offer.id, offer.built_in
            except ValueError as error:
                self.leave(plain(str(error)))
                return
            if self.match and not self.match.over and not self.match.is_decided:
                self.match.abandon()
        self.set_ready(self.ready)

    def _begin(self, level: Level, begin: Begin) -> None:
        match = self.match
        if match is None or match.number != begin.match:
            if match and not match.over:
                match.abandon()
            match = self.match = Match(level, begin, self._send, self.tell)
            self.ready = False
        elif match.over:
            return
        if begin.state:
            match.take_state(begin)
