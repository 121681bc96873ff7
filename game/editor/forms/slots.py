"""`Slot`: one place in a level, with its form, what is written there and what it inherits."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from typing import Any, Final

from components.declare import declaration
from game.editor.forms.kinds import described, is_sparse, variant_for
from game.editor.forms.readings import PrefabReading
from game.editor.model import EditorModel, over
from game.level import KeyPath, Level
from game.level.forms import Form, record_form, record_keys
from game.level.forms.containers import ListForm, MapForm, TupleForm
from game.level.forms.entities import PrefabTable
from game.level.forms.records import Key, Record
from game.level.model import Entity
from game.level.node import Node
from game.level.outline import default_of, summary
from game.level.prefabs import PrefabBook
from game.level.source import Source

# Stands for a value that is not written, since `null` can be.
ABSENT: Final[Any] = object()

Step = str | int

PREFAB = Record(Entity, dict)


class Slot:
    """It describes one version of the document: after an edit, `find` it again from a new `LevelSlot`.

    Its value is `own` over `base`, or else the key's default. `key` is None if the level has no such key.
    """

    def __init__(self, parent: Slot, step: Step, key: Key | None, own: Any, base: Any) -> None:
        self.parent, self.step, self.key, self.own, self._base = parent, step, key, own, base
        self.root: RootSlot = parent.root
        self.path: KeyPath = (*parent.path, step)

    # Reading

    @property
    def base(self) -> Any:
        """What it inherits. An object that is written merges with it; anything else replaces it."""
        usual = self.key and self.key.written_default
        if usual and usual.merges:
            return usual.written if self._base is ABSENT else over(self._base, usual.written)
        return self._base

    @property
    def nullable(self) -> bool:
        return self.key is not None and self.key.form.takes(None)

    @property
    def default(self) -> Any:
        return default_of(self.key) if self.key else None

    @property
    def fallback(self) -> Any:
        """Its value if nothing were written here."""
        return self.default if self.base is ABSENT or (self.base is None and not self.nullable) else self.base

    @cached_property
    def value(self) -> Any:
        if self.own is ABSENT:
            return self.fallback
        return self.default if self.own is None and not self.nullable else over(self.own, self.base)

    @property
    def written(self) -> bool:
        """Whether this file says it. The items of an inherited list have an `own`, but are not written."""
        return self.own is not ABSENT and self.parent.written

    @property
    def inherits(self) -> bool:
        return self.base is not ABSENT and self.base is not None

    @property
    def lender(self) -> str:
        """The name of what its children inherit from, if it has one."""
        return self.parent.lender

    @cached_property
    def form(self) -> Form | None:
        """The variant that its value has."""
        return variant_for(self.key.form, self.value) if self.key else None

    @property
    def sparse(self) -> bool:
        """Whether its keys are added one by one, instead of all being shown."""
        return is_sparse(self.form)

    @property
    def keys(self) -> Mapping[str, Key]:
        return self.form.keys if isinstance(self.form, Record) else {}

    def is_extra(self, name: str) -> bool:
        """Whether one of `keys` is shown only once it has been added."""
        return self.sparse

    def steps(self) -> list[Step]:
        """Those of the children that are shown."""
        if isinstance(self.form, ListForm | TupleForm):
            return list(range(len(self._mine)))
        given = {name: None for name, each in self._under.items() if each is not None} | self._mine
        always = [name for name in self.keys if not self.is_extra(name)]
        return [*always, *(name for name in given if name not in always)]

    def child(self, step: Step) -> Slot:
        if isinstance(step, int):
            own, base = self._mine[step] if step < len(self._mine) else ABSENT, ABSENT
        else:
            own, base = self._mine.get(step, ABSENT), self._under.get(step, ABSENT)
        key = self._key_of(step)
        return self._class_of(step, key, base if own is ABSENT else own)(self, step, key, own, base)

    def children(self) -> list[Slot]:
        return [self.child(step) for step in self.steps()]

    def walk(self) -> Iterator[Slot]:
        """Itself, and all inside it that this file writes."""
        yield self
        for step in self.steps() if isinstance(self.value, dict | list) else ():
            if (child := self.child(step)).written:
                yield from child.walk()

    def find(self, path: KeyPath) -> Slot:
        """The slot at a path from here, or the last one on the way to it."""
        if path and self.form and self.value is not None and path[0] in (*self.steps(), *self.keys):
            return self.child(path[0]).find(path[1:])
        return self

    @cached_property
    def _mine(self) -> Any:
        """The list or object that an edit inside it starts from."""
        kind = list if isinstance(self.form, ListForm | TupleForm) else dict
        merges = kind is dict and isinstance(self.base, dict)
        start = self.value if self.own in (ABSENT, None) and not merges else self.own
        return start if isinstance(start, kind) else kind()

    @cached_property
    def _under(self) -> Mapping[str, Any]:
        return self.base if isinstance(self.base, dict) else {}

    def _key_of(self, step: Step) -> Key | None:
        match self.form:
            case ListForm(item=item) | MapForm(item=item):
                return described(item, required=True)
            case TupleForm(items=items) if isinstance(step, int) and step < len(items):
                return described(items[step], required=True)
            case PrefabTable():
                return described(PREFAB, required=True)
        return self.keys.get(str(step))

    def _class_of(self, step: Step, key: Key | None, value: Any) -> type[Slot]:
        return self.root.class_for(variant_for(key.form, value) if key else None)

    # Editing

    def set(self, value: Any) -> None:
        """Makes it exactly `value`, taking away any inherited keys that would show through."""
        if isinstance(value, dict) and type(self) is Slot and isinstance(self.base, dict):
            value = dict.fromkeys(self.base) | value
        self.write(value)

    def write(self, value: Any) -> None:
        """Writes `value` as this file's part. `ABSENT` writes nothing."""
        self.parent._put(self.step, value)

    def reset(self) -> None:
        """Goes back to the inherited value or the default, and leaves no empty braces behind."""
        self.write(ABSENT)
        document, slot = self.root.model.document, self.parent
        while slot.path and slot._may_go and re.fullmatch(r"({\s*})?", document.text_at(slot.file_path)):
            self.root.model.reset(slot.file_path)
            slot = slot.parent

    def remove(self) -> None:
        """Takes it away, with a `null` if it would otherwise be inherited."""
        self.write(None if self.inherits else ABSENT)

    def insert(self, index: int, value: Any) -> None:
        if self._in_file:
            self.root.model.document.insert(self._place_of(index), value)
        else:
            self.write([*self._mine[:index], value, *self._mine[index:]])

    def swap(self, first: Step, second: Step) -> None:
        if self._in_file:
            self.root.model.document.swap(self._place_of(first), self._place_of(second))
            return
        order = {first: second, second: first}
        steps = [order.get(step, step) for step in self.steps()]
        is_list = isinstance(self._mine, list)
        self.write(
            [self._mine[step] for step in steps] if is_list else {step: self._mine[step] for step in steps}
        )

    @property
    def file_path(self) -> KeyPath:
        """Where it is written, which is not its `path` inside a short form."""
        return self.parent._place_of(self.step) if self.path else ()

    def _place_of(self, step: Step) -> KeyPath:
        return (*self.file_path, step)

    @property
    def _may_go(self) -> bool:
        """Whether writing `{}` here says the same as writing nothing."""
        usual = isinstance(self.step, str) and self.default == {} and not self.sparse
        return isinstance(self.base, dict) or (usual and self.base is ABSENT)

    @property
    def _in_file(self) -> bool:
        """If not, as with an inherited list, an edit inside it writes it whole."""
        return self.written and self.own is self._mine

    def _put(self, step: Step, value: Any) -> None:
        if self._in_file:
            document, path = self.root.model.document, self._place_of(step)
            if value is not ABSENT:
                document.set(path, value)
            elif document.get(path, ABSENT) is not ABSENT:
                document.delete(path)
            return
        changed = self._mine.copy()
        if isinstance(step, int):
            changed[step : step + 1] = [] if value is ABSENT else [value]
        elif value is ABSENT:
            changed.pop(step, None)
        else:
            changed[step] = value
        self.write(self._spelt(changed))

    def _spelt(self, changed: Any) -> Any:
        return changed


class RootSlot(Slot):
    """What every slot needs of the whole level. `LevelSlot` adds its keys, and the kinds of slot."""

    def __init__(self, model: EditorModel) -> None:
        self.model, self.mode = model, model.mode
        self.root, self.parent, self.path, self.step = self, self, (), ""
        self.key = described(record_form(self.mode.level if self.mode else Level))
        self.own, self._base = model.document.data, model.inherited(()) or {}

    @property
    def written(self) -> bool:
        return True

    @property
    def lender(self) -> str:
        return str(self.own.get("extends", ""))

    def class_for(self, form: Form | None) -> type[Slot]:
        raise NotImplementedError

    @cached_property
    def components(self) -> Mapping[str, Key]:
        return _component_keys(self.mode.level.components if self.mode else ())

    @cached_property
    def book(self) -> PrefabBook:
        return self.book_of(self.child("prefabs"))

    def book_of(self, table: Slot, changes: Mapping[str, Any] | None = None) -> PrefabBook:
        """The prefabs as the loader has them, with `changes` in place of some that the file writes."""
        assert self.mode
        own = self.node(table._mine | dict(changes or {})).over(self.node(table._under)).members()
        reading = PrefabReading(self.model.document.path.parent)
        return PrefabBook(self.mode.lineage, self.mode.level.components, own, reading, record_keys)

    def node(self, value: Any) -> Node:
        return Node(value, Source(None, self.model.document.path.parent))


@cache
def _component_keys(kinds: tuple[type, ...]) -> Mapping[str, Key]:
    return {str(declaration(kind).key): described(record_form(kind), summary(kind)) for kind in kinds}
