"""Links over websockets. Their thread reads, writes and decodes, and never touches a game."""

import asyncio
import logging
import threading
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from websockets.asyncio.connection import Connection
from websockets.exceptions import WebSocketException

from game.net.link import Link
from game.net.protocol import Bye, Packet, ProtocolError, decoded, encoded

# A link is lost when a ping has had no answer for ten seconds.
KEEPALIVE: dict[str, Any] = {"ping_interval": 1, "ping_timeout": 10, "close_timeout": 2}
# A stranger's bad request is nothing for the player to read about.
QUIET = logging.Logger("fivefold.net", logging.CRITICAL)

# Pings can pass between the fragments of a large message.
_FRAGMENT_BYTES = 64 * 1024
_MOST_UNSENT_PACKETS = _MOST_UNREAD_PACKETS = 10_000

_running: set[Future[Any]] = set()


@cache
def network_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="network", daemon=True).start()
    return loop


def in_background(work: Coroutine[Any, Any, Any]) -> Future[Any]:
    future = asyncio.run_coroutine_threadsafe(work, network_loop())
    _running.add(future)
    future.add_done_callback(_running.discard)
    return future


def finish_sending(seconds: float = 3) -> None:
    """Before the program ends: gives goodbyes the time to leave."""
    wait(_running.copy(), seconds)


class SocketLink(Link):
    """Packets can be sent before `carry` has a connection for them."""

    def __init__(self) -> None:
        super().__init__()
        self._outbox: deque[bytes] = deque()
        self._stirred = asyncio.Event()
        self._hung_up = False

    def send(self, packet: Packet) -> None:
        if not self._hung_up and not self.closed:
            self._outbox.append(encoded(packet))
            network_loop().call_soon_threadsafe(self._stirred.set)

    def hang_up(self) -> None:
        self._hung_up = True
        network_loop().call_soon_threadsafe(self._stirred.set)

    async def carry(
        self, connection: Connection, decoder: msgspec.json.Decoder[Any], charge: Callable[[int], None]
    ) -> None:
        """Runs until either side is done. `charge` gets each message's size, and may refuse it."""
        writing = asyncio.create_task(self._write(connection))
        try:
            await self._read(connection, decoder, charge)
        except ProtocolError as error:
            self.trouble, self.closed = str(error), True
            with suppress(WebSocketException, OSError, TimeoutError):
                await asyncio.wait_for(connection.send(encoded(Bye(str(error)))), 1)
            await connection.close()
        finally:
            self.closed = True
            writing.cancel()

    async def _read(
        self, connection: Connection, decoder: msgspec.json.Decoder[Any], charge: Callable[[int], None]
    ) -> None:
        with suppress(WebSocketException, OSError):
            async for data in connection:
                charge(len(data))
                self.inbox.append(decoded(data, decoder))
                while len(self.inbox) > _MOST_UNREAD_PACKETS and not self._hung_up:
                    await asyncio.sleep(0.05)

    async def _write(self, connection: Connection) -> None:
        watching = asyncio.create_task(self._watch(connection))
        try:
            with suppress(WebSocketException, OSError):
                while self._outbox or not self._hung_up:
                    if self._outbox:
                        data = self._outbox.popleft()
                        await connection.send(data if len(data) <= _FRAGMENT_BYTES else _fragments(data))
                    else:
                        await self._stirred.wait()
                        self._stirred.clear()
                await connection.close()
        finally:
            watching.cancel()

    async def _watch(self, connection: Connection) -> None:
        """Notes the ping, and drops a peer that has stopped reading."""
        while len(self._outbox) < _MOST_UNSENT_PACKETS:
            self.ping = connection.latency
            await asyncio.sleep(0.25)
        connection.transport.abort()


def _fragments(data: bytes) -> Iterator[bytes]:
    return (data[start : start + _FRAGMENT_BYTES] for start in range(0, len(data), _FRAGMENT_BYTES))
