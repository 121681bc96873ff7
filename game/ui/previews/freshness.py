"""Whether a committed preview still shows its level. It loads the level, so tests ask, and menus do not."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

import assets
from game.level import Level, Listing, catalogue, load_level
from game.level.catalogue import packs_of
from game.registry import mode_names
from game.ui.previews.cache import PreviewCache

# These do not change a level's picture.
_IGNORED_KEYS = ("$schema", "description")


def previewed() -> list[Listing]:
    """The levels that have a committed preview: the built-in ones, and those of built-in packs."""
    return [*catalogue(), *(listing for mode in mode_names() for listing in packs_of(mode))]


def fingerprint(level: Level, images: Iterable[str]) -> str:
    """Covers the level with all that it extends, its rule sets, the prefabs it uses, and these images."""
    digest = hashlib.sha256(json.dumps(_visible(level.resolved()), sort_keys=True).encode())
    for name in images:
        path = assets.IMAGES / f"{name}.png"
        digest.update(path.read_bytes() if path.is_file() else b"missing")
    return digest.hexdigest()[:16]


def is_fresh(cache: PreviewCache, listing: Listing) -> bool:
    if not all(cache.find(listing, colorblind=each) for each in (False, True)):
        return False
    entry = cache.index[listing.id]
    return entry.fingerprint == fingerprint(load_level(listing.path), entry.images)


def _visible(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _visible(value) for key, value in data.items() if key not in _IGNORED_KEYS}
    return [_visible(item) for item in data] if isinstance(data, list) else data
