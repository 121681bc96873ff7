"""Invites: `ws://ADDRESS:PORT/SECRET`."""

import base64
import re
import secrets
import socket
from urllib.parse import urlsplit

from game.profile.settings import EVERY_ADDRESS

_INVITE = re.compile(r"wss?://[^\s\"'<>]+", re.IGNORECASE)
_NOT_ONE = "This is not an invite. One looks like ws://192.168.1.20:5755/SECRET."


def new_secret() -> str:
    """80 random bits, in letters and digits that can be read aloud."""
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def invite_to(address: str, port: int, secret: str) -> str:
    address = lan_address() if address in (EVERY_ADDRESS, "::") else address
    return f"ws://{f'[{address}]' if ':' in address else address}:{port}/{secret}"


def lan_address() -> str:
    """This computer's address on the network that it would use to go out."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            # This only looks up a route, to an address kept for examples. Nothing is sent.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
    except OSError:
        return "127.0.0.1"


def is_invite(text: str) -> bool:
    return bool(_INVITE.search(text[:2000]))


def read_invite(text: str) -> str:
    """The invite in a text, which may have words around it. Raises `ValueError`."""
    found = _INVITE.search(text[:2000])
    invite = found[0].rstrip(".,;!?)`*/") if found else ""
    try:
        parts = urlsplit(invite)
        is_sound = parts.hostname and parts.port != 0 and invite.isprintable() and not parts.fragment
    except ValueError:
        raise ValueError(_NOT_ONE) from None
    if not is_sound:
        raise ValueError(_NOT_ONE)
    if not parts.path:
        raise ValueError("This invite has no secret at its end. Copy the whole of it again.")
    return parts.geturl()
