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
from systems.dice import Dice
from systems.storage.collector import collector_paused
from systems.storage.digest import constants_digest
from systems.storage.fields import all_default, kinds_in, values_of
from systems.storage.layout import slots_of
from systems.world import World

Snapshot = dict[str, Any]
# Component name -> "$ids" or a field's name -> one value for each entity.
Page = dict[str, dict[str, list[Any]]]

_PAGE_IDS = 128


def take_snapshot(world: World, like: Snapshot | None = None) -> Snapshot:
    """The world now. Pages that are the same in `like` are shared with it, so never change a snapshot."""
    earlier = like["pages"] if like else {}
    pages = {key: earlier[key] if earlier.get(key) == page else page for key, page in _pages(world).items()}
    return {
        "level": constants_digest(world),
        "tick": world.tick,
        "next_id": world.next_id,
        "random": world.random.state,
        "pages": pages,
    }


@collector_paused()
def restore_snapshot(world: World, snapshot: Snapshot) -> None:
    """Makes the world as it was. Raises `ValueError`, and changes nothing, if the snapshot does not fit."""
    now = _pages(world)
    try:
        if snapshot["level"] != constants_digest(world):
            raise ValueError("it was taken of another level")
        tick, next_id, dice = int(snapshot["tick"]), int(snapshot["next_id"]), Dice(0)
        dice.state = snapshot["random"]
        same = {key for key, page in snapshot["pages"].items() if now.get(key) == page}
        kinds = _declared_kinds() | {kind.__name__: kind for kind in world.table.present}
        changed = {key: page for key, page in snapshot["pages"].items() if key not in same}
        alike = {entity for key, page in changed.items() for entity in _alike(page, now.get(key, {}))}
        entities = [_entities(page, kinds, alike) for page in changed.values()]
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise ValueError(f"This snapshot cannot be restored: {error}") from error
    kept = {int(key) for key in same}
    for entity in world.entities():
        if entity // _PAGE_IDS not in kept and entity not in alike:
            world.despawn(entity)
    for page in entities:
        for entity, parts in page.items():
            world.recreate(entity, parts)
    world.tick, world.next_id, world.random.state = tick, next_id, dice.state
    world.reindex()


def _pages(world: World) -> dict[str, Page]:
    pages: dict[str, Page] = defaultdict(dict)
    for kind in kinds_in(world):
        ids = world.columns(kind).ids
        lists = {"$ids": ids.tolist()} | {
            slot.name: _plain(values_of(world, kind, slot), slot.scalar)
            for slot in slots_of(kind)
            if not all_default(world, kind, slot)
        }
        defaults = {slot.name: slot.default for slot in slots_of(kind) if slot.scalar and slot.name in lists}
        numbers, starts = np.unique(ids // _PAGE_IDS, return_index=True)
        bounds = [*starts.tolist(), len(ids)]
        for number, start, end in zip(numbers.tolist(), bounds, bounds[1:], strict=False):
            part = pages[str(number)][kind.__name__] = {name: each[start:end] for name, each in lists.items()}
            # Else the first entity to set a field would change every page.
            for name, default in defaults.items():
                if part[name][0] == default and part[name].count(default) == end - start:
                    del part[name]
    return dict(pages)


def _plain(values: list[Any], scalar: type | None) -> list[Any]:
    if scalar is not None and type(values[0]) is scalar and len(set(map(type, values))) == 1:
        return values
    plain: list[Any] = msgspec.json.decode(msgspec.json.encode(values, enc_hook=_encode_numpy))
    return plain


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
        kind = kinds[name]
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


def _encode_numpy(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        return {"dtype": value.dtype.str, "shape": value.shape, "data": value.tobytes()}
    raise TypeError(f"A component cannot hold a {type(value).__name__}.")


def _decode_numpy(_: type, data: dict[str, Any]) -> Any:
    return np.frombuffer(base64.b64decode(data["data"]), data["dtype"]).reshape(data["shape"]).copy()


@cache
def _declared_kinds() -> dict[str, type]:
    """Every component by name: a snapshot may hold some that this world has not met yet."""
    names = [module.name for module in pkgutil.walk_packages(components.__path__, "components.")]
    return {
        value.__name__: value
        for name in names
        for value in vars(import_module(name)).values()
        if isinstance(value, type) and hasattr(value, "__declaration__")
    }
