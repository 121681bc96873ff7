"""Phrases that faults are made of."""

import json
import re
from collections.abc import Iterable, Sequence
from itertools import islice, takewhile
from unicodedata import normalize

from game.wording import counted as counted

_LONGEST_QUOTE = 60
_LONGEST_LIST, _SAMPLE = 30, 12
_MOST_COMPARED = 1000
_ENDINGS = ("", "e", "s", "es", "ed", "er", "ing", "y", "ys", "ies")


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


def nearest(name: str, names: Iterable[str]) -> str | None:
    """The one of `names` that `name` is a likely misspelling of, if any."""
    words = _words(name[: 4 * _LONGEST_QUOTE])
    slips = {each: _slips(words, _words(each)) for each in islice(names, _MOST_COMPARED)}
    likely = {each: count for each, count in slips.items() if count is not None}
    return min(likely, key=likely.__getitem__, default=None)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+|\.\w+$", folded(name)) or [name]


def _slips(written: list[str], meant: list[str]) -> float | None:
    """How many slips of the hand turn one name into the other, or None if they are different names."""
    if "".join(written) in ("".join(meant), "".join(meant).rpartition(".")[0] or None):
        return 0
    words = len(meant)
    # A word that they share is no sign of a slip in the rest, so it earns no allowance.
    while len(written) > 1 < len(meant) and written[0] == meant[0]:
        written, meant = written[1:], meant[1:]
    while len(written) > 1 < len(meant) and written[-1] == meant[-1]:
        written, meant = written[:-1], meant[:-1]
    one, other = "".join(written), "".join(meant)
    length = max(len(one), len(other))
    # In the shortest names only a doubled or swapped letter is a slip.
    allowed = 0 if length < 3 and set(one) != set(other) else 1 if length < 7 else 2
    if abs(len(one) - len(other)) <= allowed and (edits := _edits(one, other)) <= allowed:
        # Slips seldom change the first letter, as "wall" does to "ball".
        if one[:1] == other[:1] or sorted(one) == sorted(other) or (edits == 1 and length > 6):
            return edits + (sorted(one) != sorted(other)) / 2
        return None
    # Cut short, or with an ending: "desc", "shooting".
    stem = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
    is_form = one[stem:] in _ENDINGS and other[stem:] in _ENDINGS
    # After a shared word, less of it will do: "lock_secs".
    is_short = len(meant) == 1 and (one[stem:] in ("", "s") if words > 1 else stem == len(one) > 3)
    return 3 if stem >= 3 and (is_form or is_short) else None


def _edits(one: str, other: str) -> int:
    """The fewest letters to add, drop, change or swap with a neighbour."""
    before, last = [0], list(range(len(other) + 1))
    for row, letter in enumerate(one, 1):
        new = [row]
        for column, each in enumerate(other, 1):
            new.append(min(last[column] + 1, new[-1] + 1, last[column - 1] + (letter != each)))
            if row > 1 < column and (letter, one[row - 2]) == (other[column - 2], each):
                new[-1] = min(new[-1], before[column - 2] + 1)
        before, last = last, new
    return last[-1]


def did_you_mean(name: str, names: Iterable[str]) -> str:
    """A sentence that offers the nearest of `names`, or else all of them."""
    names = list(islice(names, _MOST_COMPARED))
    if (near := nearest(name, names)) is not None:
        return f"Did you mean {shown(near)}?"
    return f"Use {either([shown(each) for each in names])}." if names else "There are none to choose from."


def spelt_as_in(name: str, names: Iterable[str]) -> str:
    """`name` in the letter case that it has among `names`, or as it is if it is not one of them."""
    return same_name(name, names) or name
