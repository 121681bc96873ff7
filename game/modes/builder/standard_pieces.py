"""The sets that a level can name: each piece's rows and colour."""

from collections.abc import Mapping
from types import MappingProxyType

COLORS = (
    "cyan", "orange", "purple", "green", "red", "blue", "yellow", "pink",
    "#3fae8c", "#c9935f", "#b9c4dd", "#d466d8",
)  # fmt: skip

_TETROMINOES = {
    "I": (("XXXX",), "cyan"),
    "O": (("XX", "XX"), "yellow"),
    "T": ((".X.", "XXX"), "purple"),
    "S": ((".XX", "XX."), "green"),
    "Z": (("XX.", ".XX"), "red"),
    "J": (("X..", "XXX"), "blue"),
    "L": (("..X", "XXX"), "orange"),
}

# Upright, so that all twelve fit on one shelf.
_PENTOMINOES = {
    "F": ((".XX", "XX.", ".X."), "pink"),
    "I": (("X", "X", "X", "X", "X"), "cyan"),
    "L": (("X.", "X.", "X.", "XX"), "orange"),
    "N": ((".X", ".X", "XX", "X."), "green"),
    "P": (("XX", "XX", "X."), "yellow"),
    "T": (("XXX", ".X.", ".X."), "purple"),
    "U": (("X.X", "XXX"), "#c9935f"),
    "V": (("X..", "X..", "XXX"), "blue"),
    "W": (("X..", "XX.", ".XX"), "#3fae8c"),
    "X": ((".X.", "XXX", ".X."), "#b9c4dd"),
    "Y": ((".X", "XX", ".X", ".X"), "#d466d8"),
    "Z": (("XX.", ".X.", ".XX"), "red"),
}

STANDARD_PIECES: Mapping[str, Mapping[str, tuple[tuple[str, ...], str]]] = MappingProxyType(
    {"tetrominoes": MappingProxyType(_TETROMINOES), "pentominoes": MappingProxyType(_PENTOMINOES)}
)
