"""Text from bytes, however an editor saved it."""

import json
import math
from typing import NamedTuple

import charset_normalizer

# The second is UTF-8's byte-order mark, in a file that was then edited as Windows-1252.
_MARKS = "\ufeffï»¿"


class SavedText(NamedTuple):
    """A file's exact text, and how it was stored. `bom` is its byte-order mark, or empty."""

    text: str
    encoding: str
    bom: bytes

    def encode(self, text: str) -> bytes:
        """Other text, stored in the same way. Raises `UnicodeEncodeError` if Windows-1252 lacks a letter."""
        return self.bom + text.encode(self.encoding)


def decode(raw: bytes) -> str:
    """The text, with plain line ends and plain spaces. Raises `UnicodeDecodeError` if it is no text."""
    return plain_text(saved_text(raw).text)


def plain_text(text: str) -> str:
    text = text.rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ").replace("\u202f", " ")


def saved_text(raw: bytes) -> SavedText:
    """Raises `UnicodeDecodeError` if it is no text."""
    # The first that fits must win. Left to judge by the letters, the library misreads UTF-8 such as "€5".
    candidates = [json.detect_encoding(raw).removesuffix("-sig"), "cp1252"]
    match = charset_normalizer.from_bytes(
        raw, cp_isolation=candidates, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if match is None:
        raise UnicodeDecodeError(candidates[0], raw, 0, len(raw), "not text")
    encoding = match.encoding
    if encoding in ("utf_16", "utf_32"):
        encoding += "_le" if raw[0] == 0xFF else "_be"
    whole = raw.decode(encoding)
    text = whole.lstrip(_MARKS)
    return SavedText(text, encoding, whole.removesuffix(text).encode(encoding))
