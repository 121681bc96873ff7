"""`Slot`: one place in a level, with its form, what is written there and what it inherits."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Final

from components.declare import declaration
from game.editor.forms.kinds import NULL, Listed, described, is_sparse, variant_for
from game.editor.model import EditorModel, over
from game.level import KeyPath, Level, LevelError
from game.level.catalogue import built_in_ids
from game.level.forms import Form, record_form, record_keys
from game.level.forms.containers import DataSetForm, ListForm, MapForm, TupleForm, UnionForm
from game.level.forms.entities import EntityRecord, PrefabTable
from game.level.forms.records import Key, Record
from game.level.forms.scalars import Choice, Text
from game.level.inheritance import open_named
from game.level.limits import MAX_CHOICES, MAX_OPTION_NAME, MAX_OPTIONS
from game.level.model import About, Entity
from game.level.node import Node
from game.level.options import NOT_IN_A_CHOICE
from game.level.outline import default_of, summary
from game.level.prefabs import PrefabBook, displaced
from game.level.reading import Reading
from game.level.source import FileSource, Source
from game.registry import mode_names

# Stands for a value that is not written, since `null` can be.
ABSENT: Final[Any] = object()

Step = str | int

_PREFAB = Record(Entity, dict)
_PATCH = Record(Level, dict)
_OPTION_NAME = Text(min_length=1, max_length=MAX_OPTION_NAME)
_OPTIONS = described(
    MapForm(_OPTION_NAME, MapForm(_OPTION_NAME, _PATCH, 1, MAX_CHOICES), 0, MAX_OPTIONS),
    "What the player chooses before play, such as the difficulty. An option's first choice is its default.",
)


class Slot:
    """It describes one version of the document: after an edit, `find` it again from a new `LevelSlot`.

    Its value is `own` over `base`, or else the key's default. `key` is None if the level has no such key.
    """

    def __init__(self, parent: Slot, step: Step, key: Key | None, own: Any, base: Any) -> None:
        self.parent, self.step, self.key, self.own, self._base = parent, step, key, own, base
        self.root: LevelSlot = parent.root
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
                return described(_PREFAB, required=True)
        return self.keys.get(str(step))

    def _class_of(self, step: Step, key: Key | None, value: Any) -> type[Slot]:
        form = key and variant_for(key.form, value)
        if form is _PREFAB or form is _PATCH:
            return PrefabSlot if form is _PREFAB else PatchSlot
        return (
            EntitySlot
            if isinstance(form, EntityRecord)
            else DataSetSlot
            if isinstance(form, DataSetForm)
            else Slot
        )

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


class LevelSlot(Slot):
    """The whole level. The document's syntax must be sound."""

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

    @cached_property
    def keys(self) -> Mapping[str, Key]:
        levels = _levels_of(tuple(self.mode.lineage if self.mode else mode_names()))
        keys = dict(super().keys)
        keys["mode"] = replace(keys["mode"], form=Choice(tuple(mode_names())))
        keys["extends"] = described(
            levels, "The level that this one starts from. What you set here goes over it."
        )
        if self.mode is None:
            return {name: keys[name] for name in ("title", "mode", "extends")}
        if not self.mode.level.components:
            del keys["prefabs"]
        return keys | {"options": _OPTIONS}

    def steps(self) -> list[Step]:
        return [step for step in super().steps() if step != "$schema"] if self.mode else list(self.keys)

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
        reading = _PrefabReading(self.model.document.path.parent)
        return PrefabBook(self.mode.lineage, self.mode.level.components, own, reading, record_keys)

    def node(self, value: Any) -> Node:
        return Node(value, Source(None, self.model.document.path.parent))


class _Unchecked(Reading):
    """Faults are for `EditorModel.check` to find: a form shows what it can."""

    def fault(self, node: Node, message: str, below: KeyPath = (), on_key: bool = False) -> None:
        return None


class _PrefabReading(_Unchecked):
    """A book is made after each key that is typed, so the built-in files are parsed only when they change."""

    def open(self, path: Path, name: str, text: str | None = None) -> Source:
        return _prefab_file(path, name, path.stat().st_mtime_ns)


@lru_cache(maxsize=16)
def _prefab_file(path: Path, name: str, modified: int) -> Source:
    return FileSource(path, name)


@cache
def _levels_of(modes: tuple[str, ...]) -> Listed:
    return Listed(names=lambda: [each for each in built_in_ids() if each.partition("/")[0] in modes])


@cache
def _component_keys(kinds: tuple[type, ...]) -> Mapping[str, Key]:
    return {str(declaration(kind).key): described(record_form(kind), summary(kind)) for kind in kinds}


class EntitySlot(Slot):
    """Keys of its own, and components over those of its prefab."""

    names_prefab = "prefab"

    @cached_property
    def keys(self) -> Mapping[str, Key]:
        own = self._own_keys
        return {**own, **{name: key for name, key in self.root.components.items() if name not in own}}

    @property
    def _own_keys(self) -> Mapping[str, Key]:
        return super().keys

    def is_extra(self, name: str) -> bool:
        return name not in self._own_keys

    @cached_property
    def prefab(self) -> str:
        """The one that gives it its components, or nothing."""
        name = self.value.get(self.names_prefab) if isinstance(self.value, dict) else None
        name = name or default_of(self._own_keys[self.names_prefab])
        return name if isinstance(name, str) else ""

    @property
    def lender(self) -> str:
        return self.prefab

    @cached_property
    def _under(self) -> Mapping[str, Any]:
        book, inherited = self.root.book, self.base if isinstance(self.base, dict) else {}
        name = book.spelling(self.prefab)
        layer = self.root.node({key: each for key, each in inherited.items() if self.is_extra(key)})
        components = book.merged(
            (book.components(name) if name in book.names else None) or {}, layer.members(), ()
        )
        own = {key: each for key, each in inherited.items() if not self.is_extra(key)}
        return own | {key: node.data() for key, node in components.items() if node}

    def _class_of(self, step: Step, key: Key | None, value: Any) -> type[Slot]:
        return ComponentSlot if key and self.is_extra(str(step)) else super()._class_of(step, key, value)


class PrefabSlot(EntitySlot):
    """Components over those of the prefab that it extends, or of the built-in one of its name."""

    names_prefab = "extends"

    @property
    def _own_keys(self) -> Mapping[str, Key]:
        return {
            "extends": described(Text(refers="prefab"), "The prefab whose components this one starts from.")
        }

    @property
    def lender(self) -> str:
        return self.prefab or f"the usual {self.step}"

    @cached_property
    def _under(self) -> Mapping[str, Any]:
        bare = {key: each for key, each in self._mine.items() if key == "extends"}
        book = self.root.book_of(self.parent, {str(self.step): bare})
        components = book.components(book.spelling(str(self.step)) or "") or {}
        extends = (
            {"extends": self.base["extends"]}
            if isinstance(self.base, dict) and "extends" in self.base
            else {}
        )
        return extends | {key: node.data() for key, node in components.items() if node}


class ComponentSlot(Slot):
    """It is written in its short form, such as `"health": 30`, for as long as that can say it all."""

    @property
    def _kind(self) -> type:
        assert self.key and isinstance(self.key.form, Record)
        return self.key.form.kind

    @property
    def short(self) -> tuple[str, ...]:
        """The fields of its short form, if that is how it is written."""
        short = declaration(self._kind).short
        is_long = isinstance(self.own, dict) and not (len(short) == 1 and "between" in self.own)
        return () if is_long or self.own in (ABSENT, None) else short

    @property
    def sparse(self) -> bool:
        return False

    @cached_property
    def value(self) -> Any:
        absent = self.own is None or (self.own is ABSENT and not self.inherits)
        return None if absent else over(self._mine, self._under)

    @cached_property
    def _mine(self) -> Any:
        if len(self.short) == 1:
            return {self.short[0]: self.own}
        if self.short and isinstance(self.own, list):
            return dict(zip(self.short, self.own, strict=False))
        return self.own if self.own and isinstance(self.own, dict) else {}

    @cached_property
    def _under(self) -> Mapping[str, Any]:
        gone = () if self.own is ABSENT else displaced(self._kind, self.own)
        return {name: each for name, each in self.base.items() if name not in gone} if self.inherits else {}

    def _place_of(self, step: Step) -> KeyPath:
        if step not in self.short:
            return super()._place_of(step)
        return (*self.file_path, self.short.index(step)) if len(self.short) > 1 else self.file_path

    def _spelt(self, changed: Any) -> Any:
        short = declaration(self._kind).short
        if not changed and self.inherits:
            return ABSENT
        if not short or changed.keys() != set(short) or None in changed.values():
            return changed
        if len(short) > 1:
            return [changed[name] for name in short]
        only = changed[short[0]]
        return changed if isinstance(only, dict) and "between" not in only else only


class DataSetSlot(Slot):
    """A rule set or a strategy. A name becomes `{"extends": NAME}` when one of its keys is changed."""

    @property
    def _set(self) -> DataSetForm:
        assert isinstance(self.form, DataSetForm)
        return self.form

    @property
    def keys(self) -> Mapping[str, Key]:
        return _data_set_keys(self._set)

    @property
    def lender(self) -> str:
        name = self._mine.get("extends", self._inherited.get("extends"))
        return name if isinstance(name, str) else self._set.data_set.base or ""

    @property
    def _inherited(self) -> Mapping[str, Any]:
        """A name, or an object with an `extends` of its own, owes nothing to what it is written over."""
        if "extends" in self._mine or not self.inherits:
            return {}
        return self.base if isinstance(self.base, dict) else {"extends": self.base}

    @cached_property
    def _mine(self) -> Any:
        start = self.default if self.own is None or (self.own is ABSENT and not self.inherits) else self.own
        return start if isinstance(start, dict) else {"extends": start} if isinstance(start, str) else {}

    @cached_property
    def _under(self) -> Mapping[str, Any]:
        named: Any = {}
        with suppress(LevelError):
            reading = _Unchecked(self.root.model.document.path.parent)
            node = open_named(self.root.node(self.lender), self._set.shelf, reading)
            named = node.data() if node else {}
        base = {"extends": self._set.data_set.base} if self._set.data_set.base else {}
        merged: Mapping[str, Any] = over(self._inherited, base | named)
        return merged

    def _spelt(self, changed: Any) -> Any:
        return changed["extends"] if changed.keys() == {"extends"} else changed or ABSENT


@cache
def _data_set_keys(form: DataSetForm) -> Mapping[str, Key]:
    about, inner = f"The {form.data_set.noun} that this one starts from.", variant_for(form.form, {})
    keys = inner.keys if isinstance(inner, Record) else {}
    return {"extends": described(Listed(names=form.shelf.names), about), **keys}


class PatchSlot(Slot):
    """A choice of an option: some keys of the level, over the level."""

    @cached_property
    def keys(self) -> Mapping[str, Key]:
        keys = {name: key for name, key in self.root.keys.items() if name not in NOT_IN_A_CHOICE}
        about = Key("", UnionForm((record_form(About), NULL)), summary(About), dict)
        return {"about": about, **keys}

    @property
    def sparse(self) -> bool:
        return True

    def is_extra(self, name: str) -> bool:
        return name != "about"

    @property
    def lender(self) -> str:
        return "the level"

    def steps(self) -> list[Step]:
        return list(dict.fromkeys(["about", *(self.value if isinstance(self.value, dict) else ())]))

    @cached_property
    def _under(self) -> Mapping[str, Any]:
        level: Mapping[str, Any] = over(self.base if isinstance(self.base, dict) else {}, self.root.value)
        return level
