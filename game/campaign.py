"""Playing a pack's levels in turn, with what the player carries from each into the next."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from game.engine import Game
from game.level import Level, Pack, load_level
from game.level.loader import load_patched
from game.level.source import source_of
from game.registry import mode_named, mode_names


class Carried(Struct, frozen=True, kw_only=True):
    """What a player left a level with. It enters the next as level data, so a replay holds it."""

    mode: str
    # The level in the pack, from whose folder the patch's images and sounds are named.
    level: str
    patch: dict[str, Any]


def carried_from(game: Game, pack: Pack, name: str, before: Carried | None = None) -> Carried | None:
    """What goes on from the pack's level `name`. A mode that carries nothing passes on what came `before`."""
    carrying = game.mode.carrying
    kinds = [kind for kind in pack.carry if carrying and kind in carrying.kinds]
    if not carrying or not kinds:
        return before
    return Carried(mode=game.mode.name, level=name, patch=carrying.take(game, kinds))


def load_in_pack(
    pack: Pack, name: str, carried: Carried | None = None, options: Mapping[str, object] | None = None
) -> Level:
    """One of a pack's `levels`, starting with what is carried if its mode can. Raises `LevelError`."""
    address = pack.root.address_of(name)
    level = load_level(address, options=options)
    if (
        carried is None
        or carried.mode not in mode_names()
        or not pack.carry
        or carried.level not in pack.levels
    ):
        return level
    if mode_named(level.mode).carrying is not mode_named(carried.mode).carrying:
        return level
    # The level's own meaning of a prefab's name stands.
    brought = {
        each: data for each, data in carried.patch.get("prefabs", {}).items() if each not in level.prefabs
    }
    patch = source_of(carried.patch | {"prefabs": brought}, (pack.root.folder / carried.level).parent)
    patch.name = f"{pack.root.name}/{name}: what is carried from {carried.level}"
    return load_patched(address, patch, options)
