"""The forms of numbers, texts, names and flags."""

import re
from dataclasses import dataclass
from typing import Any

from components.core.prefab import Between
from components.core.references import OWN_NAMES
from game.level.assets import read_asset, read_color
from game.level.forms.base import Form
from game.level.limits import Limit
from game.level.node import Node
from game.level.reading import BROKEN, Reading
from game.level.wording import counted, either, figure, nearest, same_name, shown

# Bounds a number that declares no range of its own: it fits any 64-bit integer.
_LARGEST = 2**63 - 1
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Number(Form):
    whole: bool
    ge: float | None = None
    gt: float | None = None
    le: float | None = None
    lt: float | None = None
    multiple_of: float | None = None

    @property
    def wanted(self) -> str:
        return "a whole number" if self.whole else "a number"

    @property
    def range(self) -> str:
        """Its bounds in words, or nothing."""
        if self.ge is not None and self.le is not None:
            return f"from {figure(self.ge)} to {figure(self.le)}"
        bounds = (("at least", self.ge), ("above", self.gt), ("at most", self.le), ("below", self.lt))
        return " and ".join(f"{words} {figure(bound)}" for words, bound in bounds if bound is not None)

    def takes(self, value: Any) -> bool:
        return isinstance(value, (int, float)) and not isinstance(value, bool)

    def convert(self, node: Node, reading: Reading) -> Any:
        value = node.value
        if isinstance(value, float) and (value - value != 0 or (self.whole and not value.is_integer())):
            return self.refuse(node, reading)
        if broken := self._broken_bound(value):
            return reading.fault(
                node, f"{node.label} must be {broken}, not {shown(value)}.{self._limit(value)}"
            )
        # Adding zero turns -0.0 into 0.0, so that both hash alike.
        return int(value) if self.whole else value + 0.0

    def _broken_bound(self, value: float) -> str | None:
        if self.ge is not None and value < self.ge:
            return f"at least {figure(self.ge)}"
        if self.gt is not None and value <= self.gt:
            return f"above {figure(self.gt)}"
        if self.le is not None and value > self.le:
            return f"at most {figure(self.le)}"
        if self.lt is not None and value >= self.lt:
            return f"below {figure(self.lt)}"
        if abs(value) > _LARGEST and self.le is None:
            return f"at most {figure(_LARGEST)}"
        if value < -_LARGEST:
            return f"at least {figure(-_LARGEST)}"
        if self.multiple_of and value % self.multiple_of:
            return f"a multiple of {figure(self.multiple_of)}"
        return None

    def _limit(self, value: float) -> str:
        if isinstance(self.le, Limit) and value > self.le:
            return f" {self.le.sentence}"
        return ""


@dataclass(frozen=True)
class Drawn(Form):
    """A component's number, which may be drawn at each spawn."""

    number: Number

    @property
    def wanted(self) -> str:
        return self.number.wanted

    def takes(self, value: Any) -> bool:
        return self.number.takes(value) or isinstance(value, dict)

    def convert(self, node: Node, reading: Reading) -> Any:
        if not isinstance(node.value, dict):
            return self.number.convert(node, reading)
        ends = node.members().get("between")
        if ends is None or len(node.value) > 1 or not isinstance(ends.value, list) or len(ends.value) != 2:
            return reading.fault(node, f'{node.label} must be {self.wanted} or {{"between": [low, high]}}.')
        low, high = (self.number.read(end, reading) for end in ends.items())
        if low is BROKEN or high is BROKEN:
            return BROKEN
        if low > high:
            return reading.fault(
                ends, f'"between" takes the lower number first: {shown(high)}, then {shown(low)}.'
            )
        return Between(low, high, self.number.whole)


@dataclass(frozen=True)
class Flag(Form):
    @property
    def wanted(self) -> str:
        return "true or false"

    def takes(self, value: Any) -> bool:
        return isinstance(value, bool)

    def convert(self, node: Node, reading: Reading) -> Any:
        return node.value


@dataclass(frozen=True)
class Text(Form):
    min_length: int = 0
    max_length: int | None = None
    pattern: str | None = None
    # What it names, from a `Refers` mark.
    refers: str | None = None

    @property
    def wanted(self) -> str:
        names = {"prefab": "a prefab's name", "image": "an image", "sound": "a sound", "color": "a colour"}
        names |= {"flag": "a flag's name", "area": "an area's name", "tag": "a tag"}
        return (names | {"music": "a track"}).get(self.refers or "", "a text")

    def takes(self, value: Any) -> bool:
        return isinstance(value, str)

    def convert(self, node: Node, reading: Reading) -> Any:
        if problem := self._problem(node.value):
            return reading.fault(node, f"{node.label} {problem}")
        match self.refers:
            case "color":
                return read_color(node, reading)
            case "image" | "sound" if node.value:
                return read_asset("image" if self.refers == "image" else "sound", node, reading)
            case "music" if node.value:
                return read_asset("music", node, reading)
            case "prefab" if reading.prefabs:
                return reading.prefabs.name(node) or BROKEN
            case str(kind) if kind in OWN_NAMES:
                return reading.spelling(kind, node)
        return node.value

    def _problem(self, text: str) -> str | None:
        if len(text) < self.min_length:
            return (
                f"must have at least {counted(self.min_length, 'character')}." if text else "cannot be empty."
            )
        if self.max_length is not None and len(text) > self.max_length:
            return f"must have at most {counted(self.max_length, 'character')}, not {len(text):,}."
        if not text.isascii() and _SURROGATE.search(text):
            return "holds half of a character. Type the character itself, not its \\u code."
        if self.pattern and not re.search(self.pattern, text):
            return f"must match the pattern {self.pattern}, and {shown(text)} does not."
        return None


@dataclass(frozen=True)
class Choice(Form):
    """One of a few values. Names may be in any letter case."""

    choices: tuple[Any, ...]

    @property
    def wanted(self) -> str:
        return either([shown(choice) for choice in self.choices])

    def takes(self, value: Any) -> bool:
        return any(_kind(value) is _kind(choice) for choice in self.choices)

    def convert(self, node: Node, reading: Reading) -> Any:
        names = [choice for choice in self.choices if isinstance(choice, str)]
        value = same_name(node.value, names) or node.value if isinstance(node.value, str) else node.value
        for choice in self.choices:
            if choice == value and _kind(choice) is _kind(value):
                return choice
        if isinstance(value, str) and (near := nearest(value, names)):
            return reading.fault(node, f"{node.label} cannot be {shown(value)}. Did you mean {shown(near)}?")
        return self.refuse(node, reading)


def _kind(value: Any) -> type:
    return float if type(value) is int else type(value)
