"""`Listener`: the host's socket, and its guards against strangers and floods."""

import asyncio
import os
import socket
import time
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from hmac import compare_digest
from http import HTTPStatus
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from game.net.invite import invite_to, new_secret
from game.net.link import Link
from game.net.protocol import GUEST_PACKETS, MOST_GUEST_BYTES, ProtocolError
from game.net.sockets import KEEPALIVE, QUIET, SocketLink, in_background

HANDSHAKE_SECONDS = 5
# Wrong secrets are answered one at a time, this far apart. The right one never waits.
WRONG_TRY_SECONDS = 0.5
# Connections that have not shown the secret. One more drops the oldest.
MOST_STRANGERS = 64
MOST_LINKS = 64
MOST_MESSAGES_A_SECOND = 300
MOST_BYTES_A_SECOND = MOST_GUEST_BYTES
# A burst may be this many seconds' worth, as after a stall.
_BURST_SECONDS = 3


@dataclass(slots=True)
class _Allowance:
    """A token bucket."""

    rate: float
    spent: float = 0.0
    at: float = field(default_factory=time.monotonic)

    def covers(self, amount: float) -> bool:
        now = time.monotonic()
        self.spent, self.at = max(0.0, self.spent - (now - self.at) * self.rate) + amount, now
        return self.spent <= self.rate * _BURST_SECONDS


class _GuardedConnection(ServerConnection):
    """Counts bytes as they come, so that a flood of pings or of empty fragments is caught too."""

    def __init__(self, strangers: list[ServerConnection], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._strangers = strangers
        self._allowance = _Allowance(MOST_BYTES_A_SECOND)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._strangers.append(self)
        if len(self._strangers) > MOST_STRANGERS:
            self._strangers.pop(0).transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.forget()
        super().connection_lost(exc)

    def forget(self) -> None:
        if self in self._strangers:
            self._strangers.remove(self)

    def data_received(self, data: bytes) -> None:
        if self._allowance.covers(len(data)):
            super().data_received(data)
        else:
            self.transport.abort()


class Listener:
    """Listens from now until `close`. Raises `OSError`, in a player's words, if it cannot."""

    def __init__(self, address: str, port: int) -> None:
        self._secret = new_secret()
        self._arrivals: deque[Link] = deque()
        self._links: set[SocketLink] = set()
        self._strangers: list[ServerConnection] = []
        self._wrong_tries = asyncio.Lock()
        try:
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            listening = socket.create_server((address, port), family=family)
        except (OSError, ValueError, TypeError) as error:
            number = getattr(error, "errno", None) or 0
            why = os.strerror(number) if number > 0 else "there is no such address"
            raise OSError(f"Cannot listen on {address}, port {port}: {why}.") from None
        self.invite = invite_to(address, listening.getsockname()[1], self._secret)
        self._server: Server = in_background(self._start(listening)).result()

    def arrivals(self) -> list[Link]:
        """The links of those who have shown the secret since the last call."""
        return [self._arrivals.popleft() for _ in range(len(self._arrivals))]

    def close(self) -> None:
        """Links that are open finish sending first."""
        for link in self.arrivals():
            link.close("The host has left.")
        in_background(self._stop())

    async def _start(self, listening: socket.socket) -> Server:
        return await serve(
            self._serve,
            sock=listening,
            process_request=self._check_secret,
            create_connection=partial(_GuardedConnection, self._strangers),  # type: ignore[arg-type]
            open_timeout=HANDSHAKE_SECONDS,
            max_size=MOST_GUEST_BYTES,
            server_header=None,
            logger=QUIET,
            **KEEPALIVE,
        )

    async def _stop(self) -> None:
        self._server.close(close_connections=False)
        for connection in self._strangers[:]:
            connection.transport.abort()
        await self._server.wait_closed()

    async def _check_secret(self, connection: ServerConnection, request: Request) -> Response | None:
        # A reverse proxy may put a path of its own in front.
        given = request.path.rpartition("/")[2].lower().encode(errors="replace")
        if not compare_digest(given, self._secret.encode()):
            async with self._wrong_tries:
                await asyncio.wait([connection.connection_lost_waiter], timeout=WRONG_TRY_SECONDS)
            return connection.respond(HTTPStatus.FORBIDDEN, "This invite is not valid.\n")
        if len(self._links) >= MOST_LINKS:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "This host is full.\n")
        return None

    async def _serve(self, connection: ServerConnection) -> None:
        assert isinstance(connection, _GuardedConnection)
        connection.forget()
        link, messages, volume = (
            SocketLink(),
            _Allowance(MOST_MESSAGES_A_SECOND),
            _Allowance(MOST_BYTES_A_SECOND),
        )

        def charge(size: int) -> None:
            # By now a message is inflated, so this bounds the work as the count on arrival cannot.
            if not (messages.covers(1) and volume.covers(size)):
                raise ProtocolError("Messages came too fast.")

        self._links.add(link)
        self._arrivals.append(link)
        try:
            await link.carry(connection, GUEST_PACKETS, charge)
        finally:
            self._links.remove(link)
