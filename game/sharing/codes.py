"""Share codes: a `Bundle` as one line of text.

After `fivefold1:` comes base64 of three bytes of length and a zlib stream. The stream holds a line of JSON
with each file's name and size, then those files, then the level's text.
"""

import base64
import json
import re
import tempfile
import zlib
from pathlib import Path

import msgspec

from game.level import Document
from game.level.checking import check_pack
from game.level.inheritance import FORMAT as PACK_FORMAT
from game.level.limits import MAX_CODE_BYTES, MAX_CODE_MEGABYTES
from game.level.packs.contents import MANIFEST, check_contents, is_ignored
from game.level.paths import SOUND_SUFFIXES
from game.level.wording import shown
from game.sharing.bundle import Bundle

FORMAT = 1
PREFIX = f"fivefold{FORMAT}:"
# Room for the line breaks that mail adds to the longest code.
MOST_PASTED = 2 * MAX_CODE_BYTES
TOO_LARGE = f"This code is too large. The limit for a share code is {MAX_CODE_MEGABYTES} MB."

_START = re.compile(r"fivefold(\d{1,9}):", re.IGNORECASE)
# Spaces, the invisible breaks that chat programs put in a long word, and mail's marks of quotation.
_IGNORED = re.compile(r"[\s\u00ad\u200b\u2060\ufeff>]+")
_BASE64 = re.compile(r"[A-Za-z0-9+/]*")
_DAMAGED = "This code is damaged: it is not as it was made. Copy the whole of it again."
_SUFFIXES = (".json", ".png", *SOUND_SUFFIXES)


def is_code(text: str) -> bool:
    """Whether this is meant as a share code, even a damaged one."""
    return bool(_START.search(_IGNORED.sub("", text[:10_000])))


def code_of(bundle: Bundle) -> str:
    """The same level always gives the same code. Raises `ValueError`, in a designer's words."""
    bundle = bundle.changed({"$schema": None})
    index = json.dumps({name: len(data) for name, data in bundle.files.items()}).encode()
    content = b"".join([index, b"\n", *bundle.files.values(), bundle.text.encode()])
    if len(content) > MAX_CODE_BYTES or _length(len(stream := zlib.compress(content, 9))) > MAX_CODE_BYTES:
        limit = f"The limit is {MAX_CODE_MEGABYTES} MB"
        raise ValueError(f"This level and its files are too large for a share code. {limit}: make a pack.")
    _check(bundle)
    return PREFIX + base64.b64encode(len(stream).to_bytes(3) + stream).decode().rstrip("=")


def read_code(text: str) -> Bundle:
    """A level that passes `check`. Words around the code are ignored. Raises `ValueError`."""
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(_stream(text), MAX_CODE_BYTES + 1)
    except zlib.error:
        raise ValueError(_DAMAGED) from None
    if len(content) > MAX_CODE_BYTES:
        raise ValueError(TOO_LARGE)
    if not inflater.eof or (bundle := _parted(content)) is None:
        raise ValueError(_DAMAGED)
    bundle = bundle.changed({"$schema": None})
    _check(bundle)
    return bundle


def _length(stream_bytes: int) -> int:
    """Of the whole code, in characters."""
    return len(PREFIX) + -(-(3 + stream_bytes) * 4 // 3)


def _stream(text: str) -> bytes:
    if len(text) > MOST_PASTED or len(text := _IGNORED.sub("", text)) > MAX_CODE_BYTES:
        raise ValueError(TOO_LARGE)
    start = _START.search(text)
    if start is None:
        raise ValueError(f'There is no share code in this text. One starts with "{PREFIX}".')
    if int(start[1]) > FORMAT:
        raise ValueError("This code is from a newer release of Fivefold. Update Fivefold to open it.")
    digits = found[0] if (found := _BASE64.match(text, start.end())) else ""
    if len(digits) < 8:
        raise ValueError("This code is cut short. Copy the whole of it again.")
    head = base64.b64decode(digits[:8])
    size = int.from_bytes(head[:3])
    wanted = _length(size) - len(PREFIX)
    ends_early = len(digits) < wanted
    # zlib's own first byte tells a cut code from a text that never was one.
    if int(start[1]) != FORMAT or head[3] != 0x78 or (ends_early and len(text) - start.end() >= wanted):
        raise ValueError(_DAMAGED)
    if ends_early:
        amount = f"it has {len(PREFIX) + len(digits):,} of its {_length(size):,} characters"
        raise ValueError(f"This code is cut short: {amount}. Copy the whole of it again.")
    return base64.b64decode(digits[:wanted] + "==")[3:]


def _parted(content: bytes) -> Bundle | None:
    index, _, rest = content.partition(b"\n")
    files, start = {}, 0
    try:
        for name, size in msgspec.json.decode(index, type=dict[str, int]).items():
            files[name], start = rest[start : start + size], start + size
        text = rest[start:].decode()
    except (msgspec.MsgspecError, UnicodeError):
        return None
    return Bundle(text, files) if isinstance(Document("level.json", text).data, dict) else None


def _check(bundle: Bundle) -> None:
    """Loads it as a pack in a temporary folder, where no path can lead to any other file."""
    check_contents([(name, len(data)) for name, data in bundle.files.items()])
    for name in bundle.files:
        if (
            "/" in name
            or is_ignored(name)
            or name.lower() == MANIFEST
            or not name.lower().endswith(_SUFFIXES)
        ):
            raise ValueError(f"A share code holds only JSON files, images and sounds, not {shown(name)}.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        manifest = json.dumps({"format": PACK_FORMAT, "levels": ["level.json"]}).encode()
        files = bundle.placed_at(Path(scratch, "level.json")) | {Path(scratch, MANIFEST): manifest}
        for path, data in files.items():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(data)
        faults = [fault for outcome in check_pack(scratch) for fault in outcome.faults]
    if faults:
        message = faults[0].message.replace(scratch + "/", "").replace(scratch + "\\", "")
        raise ValueError(f"The level in this code cannot be played. {message}")
