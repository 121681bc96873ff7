"""Advice for a key that is real but stands in the wrong place."""

from collections.abc import Mapping

from game.level.wording import either, shown

_MOST_OWNERS = 5


def belongs_in(key: str, owners: Mapping[str, Mapping[str, object]]) -> str | None:
    """A sentence that names those of `owners` which have this key, if any does."""
    having = [shown(owner) for owner, keys in owners.items() if key in keys]
    return f"It belongs inside {either(having[:_MOST_OWNERS])}." if having else None
