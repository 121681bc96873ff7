"""Listing levels without loading them."""

import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.level.faults import LevelError
from game.level.paths import BUILT_IN, names_in
from game.level.source import FileSource
from game.modes import mode_names


@dataclass(frozen=True, slots=True)
class Listing:
    """A level as the menu shows it. `load_level(listing.id)` loads it."""

    # A built-in id, or the path of any other file.
    id: str
    mode: str
    title: str
    description: str
    group: str
    order: float
    path: Path


def built_in_ids() -> list[str]:
    return [f"{mode}/{name}" for mode in mode_names() for name in names_in(BUILT_IN / mode)]


def catalogue(mode: str | None = None) -> list[Listing]:
    """The built-in levels of one mode or of all, in the order of the menu."""
    return [
        listing
        for each in ([mode] if mode else mode_names())
        for listing in _in_order(
            [
                _listing(BUILT_IN / each / f"{name}.json", f"{each}/{name}")
                for name in names_in(BUILT_IN / each)
            ]
        )
    ]


def levels_in(folder: Path) -> list[Listing]:
    """The levels in a user's folder and below. One too broken to name its mode has the mode ""."""
    return _in_order([_listing(path, str(path)) for path in json_files_in(folder)])


def json_files_in(folder: Path) -> list[Path]:
    """In a folder and below, but for what is hidden, such as an editor's settings."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if name.lower().endswith(".json") and name[0] != "."]
    return sorted(path for path in found if path.is_file())


def _in_order(listings: list[Listing]) -> list[Listing]:
    """By `order`, with each group kept together where its first level stands."""
    listings = sorted(listings, key=lambda listing: (listing.order, listing.id))
    groups = list(dict.fromkeys(listing.group for listing in listings))
    return sorted(listings, key=lambda listing: groups.index(listing.group))


def _listing(path: Path, level_id: str) -> Listing:
    try:
        data = FileSource(path, level_id).data
    except LevelError:
        data = None
    keys: dict[str, Any] = data if isinstance(data, dict) else {}
    text = {key: value for key, value in keys.items() if isinstance(value, str)}
    order = keys.get("order")
    named = path.parent.name if path.parent.parent == BUILT_IN else text.get("extends", "").partition("/")[0]
    mode = text.get("mode", named).lower()
    return Listing(
        id=level_id,
        mode=mode if mode in mode_names() else "",
        title=text.get("title") or path.stem,
        description=text.get("description", ""),
        group=text.get("group", ""),
        order=order if isinstance(order, int | float) and order == order else math.inf,
        path=path,
    )
