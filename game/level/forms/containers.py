"""The forms that are made of other forms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.level.forms.base import Form
from game.level.inheritance import BuiltInFiles, inherit, open_named
from game.level.limits import Limit
from game.level.model import DataSet
from game.level.node import Node
from game.level.paths import BUILT_IN, names_in
from game.level.reading import BROKEN, Reading
from game.level.wording import counted, either, nearest, shown


@dataclass(frozen=True)
class ListForm(Form):
    """A list of any length."""

    item: Form
    min_length: int = 0
    max_length: int | None = None
    make: Callable[[list[Any]], Any] = tuple

    @property
    def inner_keys(self) -> Mapping[str, object]:
        return self.item.inner_keys

    @property
    def wanted(self) -> str:
        return "a list"

    def takes(self, value: Any) -> bool:
        return isinstance(value, list)

    def _hint(self, node: Node) -> str:
        return " Put it in [ ]." if self.item.takes(node.value) else super()._hint(node)

    def convert(self, node: Node, reading: Reading) -> Any:
        if not _length_fits(self, len(node.value), node, reading):
            return BROKEN
        values = [self.item.read(item, reading) for item in node.items()]
        return BROKEN if any(value is BROKEN for value in values) else self.make(values)


@dataclass(frozen=True)
class TupleForm(Form):
    """A list of a fixed length, such as a point."""

    items: tuple[Form, ...]

    @property
    def wanted(self) -> str:
        return f"a list of {len(self.items)}{' numbers' * all(item.takes(1) for item in self.items)}"

    def takes(self, value: Any) -> bool:
        return isinstance(value, list)

    def convert(self, node: Node, reading: Reading) -> Any:
        if len(node.value) != len(self.items):
            return reading.fault(node, f"{node.label} must be {self.wanted}, not of {len(node.value):,}.")
        values = tuple(form.read(item, reading) for form, item in zip(self.items, node.items(), strict=True))
        return BROKEN if any(value is BROKEN for value in values) else values


@dataclass(frozen=True)
class MapForm(Form):
    """An object whose keys the designer chooses."""

    key: Form
    item: Form
    min_length: int = 0
    max_length: int | None = None

    @property
    def wanted(self) -> str:
        return "an object"

    def takes(self, value: Any) -> bool:
        return isinstance(value, dict)

    def convert(self, node: Node, reading: Reading) -> Any:
        members = node.members()
        for name in [
            name for name, member in members.items() if member.removes and not self.item.takes(None)
        ]:
            del members[name]
        if not _length_fits(self, len(members), node, reading):
            return BROKEN
        table: dict[Any, Any] = {}
        written: dict[Any, Node] = {}
        for name, member in members.items():
            # JSON has no keys but texts.
            is_number = self.key.takes(1) and name.removeprefix("-").isdecimal() and len(name) < 20
            key = self.key.read(Node(int(name) if is_number else name, member.source, member.path), reading)
            if key is not BROKEN and key in written and written[key].source is member.source:
                key = reading.fault(
                    member, f"{shown(name)} is already set, as {written[key].label}.", on_key=True
                )
            written[key] = member
            table[key] = self.item.read(member, reading)
        return BROKEN if BROKEN in table or any(value is BROKEN for value in table.values()) else table


@dataclass(frozen=True)
class UnionForm(Form):
    """One of several forms, told apart by the kind of value, or else by which has the fewest faults."""

    forms: tuple[Form, ...]

    @property
    def inner_keys(self) -> Mapping[str, object]:
        return {name: key for form in self.forms for name, key in form.inner_keys.items()}

    @property
    def wanted(self) -> str:
        return either(list(dict.fromkeys(form.wanted for form in self.forms if form.wanted != "null")))

    def takes(self, value: Any) -> bool:
        return any(form.takes(value) for form in self.forms)

    def convert(self, node: Node, reading: Reading) -> Any:
        def misfit(form: Form) -> tuple[int, int]:
            trial = reading.trial()
            form.convert(node.over(None), trial)
            # Of two that fail alike, the one whose keys were more likely meant gives the better hint.
            written = node.value if trial.faults and isinstance(node.value, dict) else ()
            return len(trial.faults), sum(nearest(name, form.inner_keys) is None for name in written)

        fitting = [form for form in self.forms if form.takes(node.value)]
        return (fitting[0] if len(fitting) == 1 else min(fitting, key=misfit)).convert(node, reading)


@dataclass(frozen=True)
class NormalizedForm(Form):
    """A form marked with `Normalize`."""

    form: Form
    tidy: Callable[[Any], Any]

    @property
    def inner_keys(self) -> Mapping[str, object]:
        return self.form.inner_keys

    def _hint(self, node: Node) -> str:
        return self.form._hint(node)

    @property
    def wanted(self) -> str:
        return self.form.wanted

    def takes(self, value: Any) -> bool:
        return self.form.takes(value)

    def convert(self, node: Node, reading: Reading) -> Any:
        value = self.form.convert(node, reading)
        try:
            return value if value is BROKEN else self.tidy(value)
        except ValueError as error:
            return reading.fault(node, str(error))


@dataclass(frozen=True)
class DataSetForm(Form):
    """A data set: a built-in name, a path, or a value that may extend one."""

    form: Form
    data_set: DataSet

    @property
    def inner_keys(self) -> Mapping[str, object]:
        return self.form.inner_keys

    @property
    def folder(self) -> Path:
        return BUILT_IN / self.data_set.folder

    @property
    def shelf(self) -> BuiltInFiles:
        folder = self.folder
        return BuiltInFiles(
            self.data_set.noun, lambda name: folder / f"{name}.json", lambda: names_in(folder)
        )

    @property
    def wanted(self) -> str:
        return either([*map(shown, self.shelf.names()), "a file's path", self.form.wanted])

    def takes(self, value: Any) -> bool:
        return isinstance(value, str | dict) or self.form.takes(value)

    def convert(self, node: Node, reading: Reading) -> Any:
        layers = node.layers()
        # A name, or an object with an `extends` of its own, owes nothing to what it was written over.
        starts = [
            at
            for at, each in enumerate(layers)
            if not isinstance(each.value, dict) or "extends" in each.value
        ]
        first, *rest = layers[max(starts, default=0) :]
        whole = self._whole(first, reading)
        if whole is None:
            return BROKEN
        for layer in rest:
            whole = layer.over(whole)
        if isinstance(whole.value, dict) and self.data_set.base and not reading.standalone:
            whole = self._on_base(whole, first, reading)
        node.meaning = whole
        return self.form.read(whole, reading)

    def _whole(self, node: Node, reading: Reading) -> Node | None:
        chain = (node.source.path,) if node.source.path else ()
        follow = open_named if isinstance(node.value, str) else inherit
        return follow(node, self.shelf, reading, chain)

    def _on_base(self, whole: Node, first: Node, reading: Reading) -> Node:
        if whole.layers()[0].source.folder == self.folder:
            return whole
        return whole.over(open_named(Node(self.data_set.base, first.source, first.path), self.shelf, reading))


def _length_fits(form: ListForm | MapForm, length: int, node: Node, reading: Reading) -> bool:
    if length < form.min_length:
        reading.fault(
            node, f"{node.label} must have at least {counted(form.min_length, 'item')}, not {length}."
        )
    elif form.max_length is not None and length > form.max_length:
        limit = f" {form.max_length.sentence}" if isinstance(form.max_length, Limit) else ""
        reading.fault(
            node, f"{node.label} must have at most {counted(form.max_length, 'item')}, not {length:,}.{limit}"
        )
    else:
        return True
    return False
