"""A TCP proxy on 127.0.0.1 that delays, stalls and cuts, for trying network play on one computer.

python -m tools.delaying_proxy INVITE [ROUND_TRIP_MS [JITTER_MS]]    # prints an invite that goes through it
"""

import asyncio
import random
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Self
from urllib.parse import urlsplit

_HERE = "127.0.0.1"


class DelayingProxy:
    """Each way takes half of `round_trip` seconds, give or take half of `jitter`. Order is kept."""

    def __init__(self, invite: str, round_trip: float = 0.15, jitter: float = 0.03) -> None:
        target = urlsplit(invite)
        if target.hostname != _HERE or not target.port:
            raise ValueError(f"The host must listen on {_HERE}.")
        self._port, self._round_trip, self._jitter = target.port, round_trip, jitter
        # Bytes so far, to the host and from it.
        self.sent = [0, 0]
        self._random = random.Random(0)
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._writers: set[asyncio.StreamWriter] = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._connect, _HERE, 0))
        self.invite = f"ws://{_HERE}:{self._server.sockets[0].getsockname()[1]}{target.path}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def stall(self) -> None:
        """Holds everything back, both ways, until `resume`."""
        self._loop.call_soon_threadsafe(self._flowing.clear)

    def resume(self) -> None:
        self._loop.call_soon_threadsafe(self._flowing.set)

    def cut(self) -> None:
        """Breaks the connections that are open. New ones can be made."""
        self._run(self._cut())

    def _run(self, work: Coroutine[Any, Any, Any]) -> Any:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _cut(self) -> None:
        for writer in self._writers:
            writer.transport.abort()

    async def _stop(self) -> None:
        self._server.close()
        self._flowing.set()
        await self._cut()
        if others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(others, timeout=5)

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            host_reader, host_writer = await asyncio.open_connection(_HERE, self._port)
        except OSError:
            writer.close()
            return
        self._writers |= {writer, host_writer}
        await asyncio.gather(self._carry(reader, host_writer, 0), self._carry(host_reader, writer, 1))
        self._writers -= {writer, host_writer}

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, way: int) -> None:
        under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        delivering = asyncio.create_task(self._deliver(under_way, writer))
        with suppress(OSError):
            while data := await reader.read(2**16):
                self.sent[way] += len(data)
                delay = (self._round_trip + self._random.uniform(-self._jitter, self._jitter)) / 2
                under_way.put_nowait((self._loop.time() + delay, data))
        under_way.put_nowait((0, b""))
        await delivering

    async def _deliver(
        self, under_way: asyncio.Queue[tuple[float, bytes]], writer: asyncio.StreamWriter
    ) -> None:
        while True:
            due, data = await under_way.get()
            await asyncio.sleep(due - self._loop.time())
            await self._flowing.wait()
            if not data or writer.is_closing():
                writer.close()
                return
            writer.write(data)


if __name__ == "__main__":
    seconds = [float(milliseconds) / 1000 for milliseconds in sys.argv[2:4]]
    with DelayingProxy(sys.argv[1], *seconds) as proxy, suppress(KeyboardInterrupt):
        print(f"Invite: {proxy.invite}", flush=True)
        threading.Event().wait()
