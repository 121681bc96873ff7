"""Finds the conditions that can never hold, for the warnings of every mode."""

from collections.abc import Callable, Iterator
from typing import Any

from components.core.progress import Condition
from game.level.faults import Finding, KeyPath

# Given a condition's key and what it asks for: why that cannot be had, or None if it may.
Obstacle = Callable[[str, Any], str | None]

# These rise one at a time, so none can leap over a limit.
_STEADY = ("seconds", "moves", "pieces", "rounds", "stages")


def never_holds(path: KeyPath, condition: Condition | None, obstacle: Obstacle) -> Iterator[Finding]:
    """Reports the first key that cannot be met. An `any` is reported only if none of its alternatives can."""
    if condition is None:
        return
    for key, wanted in condition.given().items():
        if key == "any":
            choices = enumerate(condition.any or ())
            each = [next(never_holds((*path, key, at), one, obstacle), None) for at, one in choices]
            if all(each):
                yield from filter(None, each)
                return
        elif key == "all":
            for at, one in enumerate(condition.all or ()):
                if found := list(never_holds((*path, key, at), one, obstacle)):
                    yield from found
                    return
        elif reason := obstacle(key, wanted):
            yield (*path, key), f"This can never hold: {reason}"
            return


def limit_of(lose: Condition | None, key: str) -> float | None:
    """The count under `key` at which the game is lost, whatever else is so."""
    if lose is None or len(given := lose.given()) != 1:
        return None
    if key in given:
        return float(getattr(lose, key))
    return min((limit for each in lose.any or () if (limit := limit_of(each, key))), default=None)


def lost_first(goal: Condition | None, lose: Condition | None) -> Iterator[Finding]:
    def obstacle(key: str, wanted: Any) -> str | None:
        if key in _STEADY and (limit := limit_of(lose, key)) and limit < wanted:
            return f'"lose" ends the game first, when "{key}" is {limit:,.10g}.'
        return None

    return never_holds(("goal",), goal, obstacle)
