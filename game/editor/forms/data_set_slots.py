"""The slot of a rule set or a strategy, which lies over a named one."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from typing import Any

from game.editor.forms.kinds import Listed, described, variant_for
from game.editor.forms.readings import Unchecked
from game.editor.forms.slots import ABSENT, Slot
from game.editor.model import over
from game.level import LevelError
from game.level.forms.containers import DataSetForm
from game.level.forms.records import Key, Record
from game.level.inheritance import open_named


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
            reading = Unchecked(self.root.model.document.path.parent)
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
