"""The forms of what is made of components: prefabs, and objects that write components over one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from components.core.body import Health, Shape
from components.core.prefab import Between, Recipe
from game.level.forms.base import Form
from game.level.forms.records import Key, Record
from game.level.node import Node
from game.level.prefabs import Components, PrefabBook
from game.level.reading import BROKEN, Reading
from game.level.wording import nearest

RecordOf = Callable[[type], Record]


@dataclass(frozen=True)
class PrefabTable(Form):
    """A level's `prefabs`, which comes to hold the built-in ones too."""

    record_of: RecordOf

    @property
    def wanted(self) -> str:
        return "an object"

    def takes(self, value: Any) -> bool:
        return isinstance(value, dict)

    def convert(self, node: Node, reading: Reading) -> Any:
        book = _book(reading)
        if node.members() and not book.kinds:
            return reading.fault(
                node, f'Nothing in {book.mode} levels is made from a prefab. Remove "prefabs".'
            )
        recipes, flat = {}, {}
        for name in book.names:
            components = book.components(name)
            recipes[name] = _recipe(components, self.record_of, reading)
            flat[name] = book.node(name).holding(
                {key: part for key, part in (components or {}).items() if part}
            )
        node.meaning = node.holding(flat)
        return BROKEN if any(recipe is BROKEN for recipe in recipes.values()) else recipes


class EntityRecord(Record):
    """An `Entity`: keys of its own, and components."""

    def __init__(self, kind: type, find_keys: Callable[[], Mapping[str, Key]], record_of: RecordOf) -> None:
        super().__init__(kind, find_keys)
        self._record_of = record_of

    def convert(self, node: Node, reading: Reading) -> Any:
        book, members = _book(reading), node.members()
        own = {name: member for name, member in members.items() if name in self.keys}
        written = {name: member for name, member in members.items() if name not in self.keys}
        # A misspelt key is reported among the components, so it should not also be called missing.
        meant = [nearest(name, self.keys) for name in written if name not in book.kinds]
        doubted = {name for name in meant if name and name not in own}
        values = self.values(node, own, reading, doubted)
        base = self._base(values, node, reading)
        components = book.merged(base or {}, written, tuple(self.keys))
        values["recipe"] = BROKEN if base is None else _recipe(components, self._record_of, reading)
        for key in written:
            own[key] = components.get(key) or Node(None, node.source, node.path)
        node.meaning = node.holding(own)
        return self.build(values, node, reading)

    def _base(self, values: dict[str, Any], node: Node, reading: Reading) -> Components | None:
        book, default = _book(reading), self.keys["prefab"].default
        name = values.setdefault("prefab", default() if default else "")
        if name is BROKEN:
            return None
        if name and "prefab" not in node.members():
            name = book.name(Node(name, node.source, node.path))
        return book.components(name) if name else None if name is None else {}


def _book(reading: Reading) -> PrefabBook:
    assert isinstance(reading.prefabs, PrefabBook)
    return reading.prefabs


def _recipe(components: Components | None, record_of: RecordOf, reading: Reading) -> Any:
    if components is None:
        return BROKEN
    book = _book(reading)
    parts, known, kinds = {}, book.fields, book.kinds
    for key, node in components.items():
        # Thousands of spawns may share a prefab's component, which need be read only once.
        if node is not None and node not in known:
            known[node] = _fields(record_of(kinds[key]), node, reading)
        parts[kinds[key]] = BROKEN if node is None else known[node]
    return BROKEN if BROKEN in parts.values() else Recipe(parts)


def _fields(record: Record, node: Node, reading: Reading) -> Any:
    """The fields that are set, once the component has passed its checks with its numbers at each extreme."""
    values = record.values(node, node.members(), reading)
    if BROKEN in values.values():
        return BROKEN
    lows = highs = values
    if Between in map(type, values.values()):
        lows, highs = (
            {name: getattr(each, end) if type(each) is Between else each for name, each in values.items()}
            for end in ("low", "high")
        )
    if problem := _contradiction(record.kind, lows, highs):
        return reading.fault(node, problem)
    if record.build(lows, node, reading) is BROKEN:
        return BROKEN
    return BROKEN if lows != highs and record.build(highs, node, reading) is BROKEN else values


def _contradiction(kind: type, lows: dict[str, Any], highs: dict[str, Any]) -> str | None:
    if kind is Shape:
        is_circle = lows.get("radius") and not (highs.get("width") or highs.get("height"))
        is_box = lows.get("width") and lows.get("height") and not highs.get("radius")
        if not (is_circle or is_box):
            return 'A shape has either a "radius", or a "width" and a "height", above 0.'
    if kind is Health and highs.get("maximum") and highs.get("current", 1) > lows["maximum"]:
        return '"current" health cannot be above "maximum".'
    return None
