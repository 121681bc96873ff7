"""Advice for a name that may be right, but is in the wrong place or needs a mod."""

import re
from collections.abc import Mapping

from game.level.wording import either, same_name, shown
from game.registry import missing_mod, mode_names

_MOST_OWNERS = 5


def belongs_in(key: str, owners: Mapping[str, Mapping[str, object]]) -> str | None:
    """A sentence that names those of `owners` which have this key, if any does."""
    having = [shown(owner) for owner, keys in owners.items() if key in keys]
    return f"It belongs inside {either(having[:_MOST_OWNERS])}." if having else None


def hint_of_missing_mod(level_id: str) -> str:
    """A sentence to append if this looks like the id of a level whose mode is not here, else nothing."""
    found = re.fullmatch(r"([a-z][\w-]*)/[\w-]+", level_id)
    return f" {missing_mod(found[1])}" if found and not same_name(found[1], mode_names()) else ""
