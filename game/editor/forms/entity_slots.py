"""The slots of spawns and prefabs, whose components lie over those of a prefab."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from components.declare import declaration
from game.editor.forms.kinds import described
from game.editor.forms.slots import ABSENT, Slot, Step
from game.editor.model import over
from game.level import KeyPath
from game.level.forms.records import Key, Record
from game.level.forms.scalars import Text
from game.level.outline import default_of
from game.level.prefabs import displaced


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
        return f"the usual {self.step}" if self.prefab in ("", self.step) else self.prefab

    @cached_property
    def changes_built_in(self) -> bool:
        """Whether it lies over the built-in prefab of its name."""
        book = self.root.book
        return book.is_over_built_in(book.spelling(str(self.step)) or "")

    def _put(self, step: Step, value: Any) -> None:
        """A built-in prefab that is newer than the first release is replaced, unless it extends itself."""
        book, name = self.root.book, str(self.step)
        if step == "extends" or self.prefab or not book.is_newer(book.spelling(name) or ""):
            super()._put(step, value)
            return
        super()._put("extends", name)
        type(self.root)(self.root.model).find(self.path)._put(step, value)

    @cached_property
    def _under(self) -> Mapping[str, Any]:
        bare = {key: each for key, each in self._mine.items() if key == "extends"}
        book = self.root.book_of(self.parent, {str(self.step): bare})
        name = book.spelling(str(self.step)) or ""
        replaces = book.is_newer(name) and not self.changes_built_in
        components = {} if replaces else book.components(name) or {}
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
