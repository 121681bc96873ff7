"""A world's entities as JSON data, in pages by id."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np

from components.declare import declaration
from systems.core.storage.fields import as_values, kinds_in, numbers_of, stated_fields, values_of
from systems.core.storage.layout import Slot, slots_of, stored_name
from systems.core.world import World

# "$ids" or a field's name -> one value for each entity that has one type of component.
Part = dict[str, list[Any]]
# By the component's name.
Page = dict[str, Part]

PAGE_IDS = 128


class Pager:
    """Builds pages, and reuses each part whose source bytes are unchanged, as most are after a move.

    The bytes are compared on every call, so the cache cannot go stale.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._made: dict[type, dict[bytes, Part]] = {}

    def pages(self) -> dict[str, Page]:
        """Parts are shared with earlier answers, so never change one."""
        pages: dict[str, Page] = defaultdict(dict)
        for kind in kinds_in(self._world):
            numbers, starts = np.unique(self._world.columns(kind).ids // PAGE_IDS, return_index=True)
            spans = list(map(slice, starts.tolist(), [*starts[1:].tolist(), None]))
            slots = [slot for slot, _ in stated_fields(self._world, kind, slots_of(kind))]
            in_columns = declaration(kind).columns and all(slot.scalar for slot in slots)
            parts = (self._from_columns if in_columns else self._from_objects)(kind, slots, spans)
            for number, part in zip(numbers.tolist(), parts, strict=True):
                pages[str(number)][stored_name(kind)] = part
        return dict(pages)

    def _from_columns(self, kind: type, slots: list[Slot], spans: list[slice]) -> Iterator[Part]:
        world, ids = self._world, self._world.columns(kind).ids
        block = np.column_stack([ids, *(numbers_of(world, kind, slot) for slot in slots)])
        heading = " ".join(slot.name for slot in slots).encode()
        earlier, made = self._made.get(kind, {}), dict[bytes, Part]()
        self._made[kind] = made
        for span in spans:
            imprint = heading + b":" + block[span].tobytes()
            if (part := earlier.get(imprint)) is None:
                columns = zip(slots, block[span].T[1:], strict=True)
                part = _part(
                    ids[span].tolist(), [(slot, as_values(world, slot, each)) for slot, each in columns]
                )
            made[imprint] = part
            yield part

    def _from_objects(self, kind: type, slots: list[Slot], spans: list[slice]) -> Iterator[Part]:
        ids = self._world.columns(kind).ids.tolist()
        lists = [(slot, _plain(values_of(self._world, kind, slot), slot.scalar)) for slot in slots]
        for span in spans:
            yield _part(ids[span], [(slot, values[span]) for slot, values in lists])


def _part(ids: list[int], fields: list[tuple[Slot, list[Any]]]) -> Part:
    """Fields at their default are left out, or the first entity to set one would change every page."""
    return {"$ids": ids} | {
        slot.name: values
        for slot, values in fields
        if not (slot.scalar and values[0] == slot.default and values.count(slot.default) == len(ids))
    }


def _plain(values: list[Any], scalar: type | None) -> list[Any]:
    if scalar is not None and type(values[0]) is scalar and len(set(map(type, values))) == 1:
        return values
    plain: list[Any] = msgspec.json.decode(msgspec.json.encode(values, enc_hook=_encode_numpy))
    return plain


def _encode_numpy(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        return {"dtype": value.dtype.str, "shape": value.shape, "data": value.tobytes()}
    raise TypeError(f"A component cannot hold a {type(value).__name__}.")
