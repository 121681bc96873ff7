"""`Link`: one end of a connection, as the game's thread sees it. Nothing here waits."""

from collections import deque

from game.net.protocol import Bye, Packet


class Link:
    """Packets arrive in order, and `closed` turns true only after the last."""

    def __init__(self) -> None:
        self.inbox: deque[Packet] = deque()
        self.closed = False
        # Why it closed, if that is known and no `Bye` said so.
        self.trouble = ""
        # Round trip, in seconds.
        self.ping = 0.0

    def send(self, packet: Packet) -> None:
        raise NotImplementedError

    def hang_up(self) -> None:
        """Closes, once all that was sent has gone."""
        raise NotImplementedError

    def close(self, reason: str = "") -> None:
        self.send(Bye(reason[:2000]))
        self.hang_up()

    def receive(self) -> list[Packet]:
        return [self.inbox.popleft() for _ in range(len(self.inbox))]

    @property
    def exhausted(self) -> bool:
        return self.closed and not self.inbox


class LocalLink(Link):
    """Joins a host to its own player, in one process. `peer` is the other end."""

    def __init__(self, peer: "LocalLink | None" = None) -> None:
        super().__init__()
        self.peer: LocalLink = peer or LocalLink(self)

    def send(self, packet: Packet) -> None:
        if not self.closed:
            self.peer.inbox.append(packet)

    def hang_up(self) -> None:
        self.closed = self.peer.closed = True
