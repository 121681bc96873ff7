"""What has happened in one tick, in order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(slots=True)
class Batch:
    """Many events of one type, as one array for each field. Objects are made only if someone asks."""

    kind: type
    arrays: tuple[NDArray[Any], ...]

    def __iter__(self) -> Iterator[Any]:
        return map(self.kind, *(array.tolist() for array in self.arrays))


def kind_of(entry: Any) -> type:
    return entry.kind if type(entry) is Batch else type(entry)


def unpacked(entries: Iterable[Any]) -> list[Any]:
    events: list[Any] = []
    for entry in entries:
        if type(entry) is Batch:
            events.extend(entry)
        else:
            events.append(entry)
    return events


def as_arrays(kind: Any, entries: list[Any]) -> tuple[NDArray[Any], ...]:
    """One array for each field of `kind`, over these events and batches."""
    if len(entries) == 1 and type(entries[0]) is Batch:
        return entries[0].arrays
    names = kind.__match_args__
    if not entries:
        return (np.empty(0, np.int64),) * len(names)
    parts = [
        entry.arrays if type(entry) is Batch else tuple(np.array([getattr(entry, name)]) for name in names)
        for entry in entries
    ]
    return tuple(map(np.concatenate, zip(*parts, strict=True)))


class EventLog:
    """A tick is a pass for each command, then a pass of the tick's systems.

    Systems see their own pass alone, so one that runs in every pass meets each event once. From
    outside, the whole of the last tick shows.
    """

    def __init__(self) -> None:
        self.entries: list[Any] = []
        self.visible: dict[type, list[Any]] = {}
        self.finished = False
        # The types that have ever come as a `Batch`: the others need no unpacking.
        self.batched: set[type] = set()

    def copy(self) -> "EventLog":
        log = EventLog()
        log.entries, log.finished, log.batched = self.entries[:], self.finished, set(self.batched)
        log.visible = {kind: entries[:] for kind, entries in self.visible.items()}
        return log

    def add(self, entry: Any) -> None:
        if self.finished:
            self.begin_tick()
        kind = type(entry)
        if kind is Batch:
            kind = entry.kind
            self.batched.add(kind)
        self.entries.append(entry)
        self.visible.setdefault(kind, []).append(entry)

    def begin_tick(self) -> None:
        if self.finished:
            self.entries, self.visible, self.finished = [], {}, False

    def end_pass(self) -> None:
        self.visible = {}

    def end_tick(self) -> None:
        self.visible, self.finished = {}, True

    def of(self, kind: type) -> list[Any]:
        if self.finished:
            return [entry for entry in self.entries if kind_of(entry) is kind]
        return self.visible.get(kind, [])
