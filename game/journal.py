"""The commands that a game has taken, kept small enough for hours of play."""

import pickle
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import overload

from components.core.commands import Command

Entry = tuple[int, Command]

_PAGE = 256


class Journal(Sequence[Entry]):
    """Each command with its tick, in order. As objects, an hour of aiming would take some 50 MB.

    So older ones are packed a page at a time. Pages never leave this process: a replay stores plain data.
    """

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._pages: list[bytes] = []
        self._recent = list(entries)
        self.append = self._recent.append
        # A `Recorder`'s ticks and hashes. Kept here, they go back in time with the commands.
        self.checkpoints: tuple[tuple[int, str], ...] = ()

    def copy(self) -> "Journal":
        twin = Journal(self._recent)
        twin._pages, twin.checkpoints = self._pages[:], self.checkpoints
        return twin

    def pack(self) -> None:
        """Packs the oldest page of loose entries, if there is a whole one: never enough to cost a frame."""
        if len(self._recent) >= _PAGE:
            self._pages.append(zlib.compress(pickle.dumps(self._recent[:_PAGE]), 1))
            del self._recent[:_PAGE]

    def __len__(self) -> int:
        return len(self._pages) * _PAGE + len(self._recent)

    def __iter__(self) -> Iterator[Entry]:
        return self._from_page(0)

    @overload
    def __getitem__(self, place: int) -> Entry: ...
    @overload
    def __getitem__(self, place: slice) -> list[Entry]: ...
    def __getitem__(self, place: int | slice) -> Entry | list[Entry]:
        wanted = range(len(self))[place]
        if isinstance(wanted, int):
            return self[wanted : wanted + 1][0]
        page = min(min(wanted, default=len(self)) // _PAGE, len(self._pages))
        entries = list(self._from_page(page))
        return [entries[each - page * _PAGE] for each in wanted]

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Journal | list) else NotImplemented

    def __repr__(self) -> str:
        return f"Journal({list(self)!r})"

    def _from_page(self, first: int) -> Iterator[Entry]:
        unpacked = (pickle.loads(zlib.decompress(page)) for page in self._pages[first:])
        return chain(chain.from_iterable(unpacked), self._recent[:])
