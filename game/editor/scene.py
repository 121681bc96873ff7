"""`Scene`: a world that is never played, kept in step with the document for a mode's renderers to draw."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from components import Position
from game.editor.grid import Rows
from systems import World
from systems.core.storage.table import Floats, Ints


class Alike(NamedTuple):
    """Entities that differ only in place. When `source` changes, `parts` is asked again.

    The places are all different, and in reading order.
    """

    source: object
    parts: Callable[[], Iterable[object]]
    x: ArrayLike
    y: ArrayLike


class _Shown(NamedTuple):
    source: object
    # y + ix, so that a place is one number to compare. They are sorted, which is reading order.
    places: NDArray[np.complex128]
    ids: Ints


class Scene:
    """Only what has changed is spawned or despawned, so a stroke costs little on a large map."""

    def __init__(self) -> None:
        self.world = World()
        self._shown: dict[Hashable, _Shown] = {}

    def show(self, groups: Mapping[Hashable, Alike]) -> None:
        for key, shown in list(self._shown.items()):
            if key not in groups or groups[key].source != shown.source:
                self._despawn(self._shown.pop(key).ids)
        for key, group in groups.items():
            wanted = np.atleast_1d(np.asarray(group.y, float) + 1j * np.asarray(group.x, float))
            _, places, ids = self._shown.get(key, (None, wanted[:0], np.zeros(0, np.int64)))
            if np.array_equal(wanted, places):
                continue
            slots = np.minimum(wanted.searchsorted(places), len(wanted) - 1)
            stays, now = wanted[slots] == places, np.zeros(len(wanted), np.int64)
            self._despawn(ids[~stays])
            now[slots[stays]] = ids[stays]
            new = wanted[now == 0]
            parts = [part for part in group.parts() if not isinstance(part, Position)]
            crowd = self.world.spawn_many(len(new), Position(), *parts)
            crowd[Position].x, crowd[Position].y = new.imag, new.real
            now[now == 0] = crowd.ids
            self._shown[key] = _Shown(group.source, wanted, now)

    def _despawn(self, ids: Ints) -> None:
        for entity in ids.tolist():
            self.world.despawn(entity)


def centres(rows: Rows, skipped: str = ". ") -> Iterator[tuple[str, Floats, Floats]]:
    """Each character of a rectangle of rows, with the centres of its cells, in cells."""
    text = "".join(rows)
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    for character in sorted(set(text) - set(skipped)):
        row, column = np.divmod(np.flatnonzero(codes == ord(character)), len(rows[0]))
        yield character, column + 0.5, row + 0.5
