"""Which prefab a thing in a map stands for."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from components.core.prefab import Recipe
from game.arena.floor import is_floor_tile

PLAYER = "player"
WALL = "wall"
# Properties that say what a thing is, in place of its class.
NAMING_PROPERTIES = ("prefab", "type")

# What map makers call things.
_EVERYDAY = {"enemy": "seek_zom", "start": PLAYER, "playerstart": PLAYER, "playerspawn": PLAYER}
# These mean the player only if no other name says who spawns there.
_VAGUE = ("spawn", "spawnpoint")


class PrefabNames:
    """Finds prefabs by their names as people write them: "Seek Zom", "SeekZom" and "seek_zom2" alike."""

    def __init__(self, prefabs: Mapping[str, Recipe]) -> None:
        floors = [name for name in prefabs if name.startswith("floor_")]
        # "Lava" is `floor_lava`. A floor that is only a picture is no use beside the map's own art.
        short = {
            _squeezed(name.removeprefix("floor_")): name for name in floors if is_floor_tile(prefabs[name])
        }
        self._known = _EVERYDAY | short | {_squeezed(name): name for name in (*prefabs, PLAYER)}
        # The prefab `zombie` is only a base for the others, and never moves.
        self._known["zombie"] = "seek_zom"

    def first(self, names: Iterable[str]) -> str | None:
        keys = [_squeezed(name) for name in names]
        found = (self._known.get(key) or self._known.get(key.rstrip("0123456789")) for key in keys if key)
        return next(filter(None, found), PLAYER if any(map(_is_vague, keys)) else None)

    def doubt(self, names: Iterable[str]) -> int:
        """How unsure it is that these mean the player: 0 for "player", 2 for a "spawn" called "dragon"."""
        others = [name for name in names if name and not _is_vague(_squeezed(name))]
        return 0 if self.first(others) == PLAYER else 1 + bool(others)


def naming(properties: Mapping[str, Any]) -> list[str]:
    return [str(value) for name, value in properties.items() if name.lower() in NAMING_PROPERTIES]


def _is_vague(key: str) -> bool:
    return key.rstrip("0123456789") in _VAGUE


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
