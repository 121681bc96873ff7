"""Phrases that faults are made of."""

import json
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import islice
from unicodedata import normalize

from game.wording import counted as counted

_LONGEST_QUOTE = 60
_LONGEST_LIST, _SAMPLE = 30, 12
_MOST_COMPARED = 1000


def shown(value: object) -> str:
    """A value as a designer would write it, or what kind of thing it is when that would be long."""
    match value:
        case dict():
            return "an object"
        case list():
            return "a list"
        case str() if len(value) > _LONGEST_QUOTE:
            return shown(value[: _LONGEST_QUOTE - 3] + "...")
        case int() if abs(value) > 10**_LONGEST_LIST:
            return "a number this large"
    return json.dumps(value, ensure_ascii=False)


def figure(number: float) -> str:
    return f"{int(number):,}" if number == int(number) else str(number)


def either(choices: Sequence[str], joint: str = "or") -> str:
    """`a, b or c`."""
    if len(choices) > _LONGEST_LIST:
        choices = [*choices[:_SAMPLE], "others in the reference"]
    return f"{', '.join(choices[:-1])} {joint} {choices[-1]}" if len(choices) > 1 else "".join(choices)


def folded(name: str) -> str:
    """A name less what does not tell it from another: letter case, width, form of accents, outer spaces."""
    return normalize("NFKC", name).strip().casefold()


def same_name(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that is `name`, in any letter case."""
    matches = [each for each in names if folded(each) == folded(name)]
    return name if name in matches else next(iter(matches), None)


def nearest(name: str, names: Iterable[str], likeness: float = 0.65) -> str | None:
    """The one of `names` that `name` is most likely a misspelling of."""
    written = {folded(each): each for each in islice(names, _MOST_COMPARED)}
    close = get_close_matches(folded(name[:_LONGEST_QUOTE]), written, n=1, cutoff=likeness)
    return written[close[0]] if close else None


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest of `names`, or else all of them."""
    names = list(islice(names, _MOST_COMPARED))
    if (near := nearest(name, names)) is not None:
        return f"Did you mean {shown(near)}?"
    return f"Use {either([shown(each) for each in names])}." if names else "There are none to choose from."


def spelt_as_in(name: str, names: Iterable[str]) -> str:
    """`name` in the letter case that it has among `names`, or as it is if it is not one of them."""
    return same_name(name, names) or name
