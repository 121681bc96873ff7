"""Connects to a host."""

import os
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus, WebSocketException

from game.net.link import Link
from game.net.protocol import HOST_PACKETS, MOST_HOST_BYTES
from game.net.sockets import KEEPALIVE, QUIET, SocketLink, in_background
from game.terminal import plain


def dial(invite: str) -> Link:
    """Returns at once. If no host answers, the link closes with its `trouble`."""
    link = SocketLink()
    in_background(_call(invite, link))
    return link


async def _call(invite: str, link: SocketLink) -> None:
    try:
        # A system's web proxy seldom reaches a host on the local network.
        async with connect(
            invite, proxy=None, max_size=MOST_HOST_BYTES, logger=QUIET, **KEEPALIVE
        ) as connection:
            await link.carry(connection, HOST_PACKETS, lambda size: None)
    except (WebSocketException, OSError, ValueError, EOFError) as error:
        link.trouble = plain(_explained(error, urlsplit(invite).netloc))
    finally:
        link.closed = True


def _explained(error: Exception, address: str) -> str:
    if isinstance(error, InvalidStatus) and error.response.status_code == HTTPStatus.FORBIDDEN:
        return "The host refused this invite: its secret is wrong. Each hosting has a new one."
    if isinstance(error, WebSocketException):
        return f"What answers at {address} is not a Fivefold host ({error})."
    why = os.strerror(error.errno) if isinstance(error, ConnectionError) and error.errno else str(error)
    return f"No host answers at {address} ({why or 'timed out'})."
