"""A world as JSON data, and back.

Entities are saved in pages by id. A snapshot shares each unchanged page with the one before it, and a
restore rebuilds only the entities that differ, so undo stays cheap among ten thousand entities.
"""

import base64
import pkgutil
from collections import defaultdict
from functools import cache
from importlib import import_module
from typing import Any

import msgspec
import numpy as np

import components
from components.declare import DECLARED
from systems.core.rng import Rng
from systems.core.storage.collector import collector_paused
from systems.core.storage.digest import constants_digest
from systems.core.storage.layout import MOD_PREFIX, slots_of, stored_name
from systems.core.storage.pages import PAGE_IDS, Page, Pager
from systems.core.world import World

Snapshot = dict[str, Any]

# Ids and ticks are kept in float64 columns, which hold whole numbers exactly up to here.
_LARGEST = 2**53


class UnknownToThisRelease(ValueError):
    """A snapshot that may be sound, but needs a mod or a later release."""


def take_snapshot(world: World, like: Snapshot | None = None, pager: Pager | None = None) -> Snapshot:
    """The world now. Pages that are the same in `like` are shared with it, so never change a snapshot.

    Whoever takes many of one world keeps a `pager` for them, which spares making the same pages again.
    """
    earlier = like["pages"] if like else {}
    now = (pager or Pager(world)).pages()
    pages = {key: earlier[key] if earlier.get(key) == page else page for key, page in now.items()}
    return {
        "level": constants_digest(world),
        "tick": world.tick,
        "next_id": world.next_id,
        "random": world.random.state,
        "pages": pages,
    }


@collector_paused()
def restore_snapshot(world: World, snapshot: Snapshot, pager: Pager | None = None) -> None:
    """Makes the world as it was. Raises `ValueError`, and changes nothing, if the snapshot does not fit."""
    now = (pager or Pager(world)).pages()
    try:
        if snapshot["level"] != constants_digest(world):
            raise ValueError("it was taken of another level")
        tick, next_id, rng = int(snapshot["tick"]), int(snapshot["next_id"]), Rng(0)
        rng.state = snapshot["random"]
        same = {key for key, page in snapshot["pages"].items() if now.get(key) == page}
        kinds = _kinds_by_name(world)
        changed = {key: page for key, page in snapshot["pages"].items() if key not in same}
        alike = {entity for key, page in changed.items() for entity in _alike(page, now.get(key, {}))}
        entities = [_entities(page, kinds, alike) for page in changed.values()]
        _check_numbers(tick, next_id, changed)
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        kind = UnknownToThisRelease if isinstance(error, UnknownToThisRelease) else ValueError
        raise kind(f"This snapshot cannot be restored: {error}") from error
    kept = {int(key) for key in same}
    for entity in world.entities():
        if entity // PAGE_IDS not in kept and entity not in alike:
            world.despawn(entity)
    for page in entities:
        for entity, parts in page.items():
            world.recreate(entity, parts)
    world.tick, world.next_id, world.random.state = tick, next_id, rng.state
    world.reindex()


def _check_numbers(tick: int, next_id: int, pages: dict[str, Page]) -> None:
    if not (0 <= tick < _LARGEST and 0 <= next_id < _LARGEST):
        raise ValueError("its tick or its next id is out of range")
    for key, page in pages.items():
        first = int(key) * PAGE_IDS
        allowed = range(max(first, 0), min(first + PAGE_IDS, next_id))
        for ids in (lists["$ids"] for lists in page.values()):
            if not all(type(each) is int and each in allowed for each in ids) or len(set(ids)) < len(ids):
                raise ValueError(f"an id on page {key} is out of range, or is there twice")


def _alike(page: Page, other: Page) -> list[int]:
    """The entities that are the same on both."""
    theirs = _rows(other)
    return [entity for entity, row in _rows(page).items() if theirs.get(entity) == row] if theirs else []


def _rows(page: Page) -> dict[int, list[Any]]:
    rows: dict[int, list[Any]] = defaultdict(list)
    for name, lists in page.items():
        fields = (name, *lists)
        for entity, values in zip(lists["$ids"], zip(*lists.values(), strict=True), strict=True):
            rows[entity].append((fields, values))
    return rows


def _entities(page: Page, kinds: dict[str, type], without: set[int]) -> dict[int, list[Any]]:
    entities: dict[int, list[Any]] = defaultdict(list)
    for name, lists in page.items():
        if (kind := kinds.get(name)) is None:
            bare = name.removeprefix(MOD_PREFIX)
            raise UnknownToThisRelease(f"nothing declares the component {bare}. Is its mod loaded?")
        columns = {
            slot.name: msgspec.convert(
                lists[slot.name],
                list[slot.hint],  # type: ignore[name-defined]
                strict=False,
                str_keys=True,
                dec_hook=_decode_numpy,
            )
            for slot in slots_of(kind)
            if slot.name in lists
        }
        for place, entity in enumerate(lists["$ids"]):
            if entity not in without:
                fields = {field: values[place] for field, values in columns.items()}
                entities[int(entity)].append(kind(**fields))
    return entities


def _decode_numpy(_: type, data: dict[str, Any]) -> Any:
    return np.frombuffer(base64.b64decode(data["data"]), data["dtype"]).reshape(data["shape"]).copy()


def _kinds_by_name(world: World) -> dict[str, type]:
    """A snapshot may hold components that this world has not met yet."""
    _import_components()
    met = list(world.table.present)
    # Release 1.0 stored outside components under their bare names.
    bare = {kind.__name__: kind for kind in met}
    declared = {stored_name(kind): kind for kind in DECLARED.values()}
    return bare | declared | world.table.expected | {stored_name(kind): kind for kind in met}


@cache
def _import_components() -> None:
    for module in pkgutil.walk_packages(components.__path__, "components."):
        import_module(module.name)
