"""The slots of the whole level, and of a choice that changes some of its keys."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from game.editor.forms.data_set_slots import DataSetSlot
from game.editor.forms.entity_slots import EntitySlot, PrefabSlot
from game.editor.forms.kinds import NULL, Listed, described
from game.editor.forms.slots import PREFAB, RootSlot, Slot, Step
from game.editor.model import over
from game.level import Level
from game.level.catalogue import built_in_ids
from game.level.forms import Form, record_form
from game.level.forms.containers import DataSetForm, MapForm, UnionForm
from game.level.forms.entities import EntityRecord
from game.level.forms.records import Key, Record
from game.level.forms.scalars import Choice, Text
from game.level.limits import MAX_CHOICES, MAX_OPTION_NAME, MAX_OPTIONS
from game.level.model import About
from game.level.options import NOT_IN_A_CHOICE
from game.level.outline import summary
from game.registry import mode_names

_PATCH = Record(Level, dict)
_OPTION_NAME = Text(min_length=1, max_length=MAX_OPTION_NAME)
_OPTIONS = described(
    MapForm(_OPTION_NAME, MapForm(_OPTION_NAME, _PATCH, 1, MAX_CHOICES), 0, MAX_OPTIONS),
    "What the player chooses before play, such as the difficulty. An option's first choice is its default.",
)


class LevelSlot(RootSlot):
    """The whole level. The document's syntax must be sound."""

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

    def class_for(self, form: Form | None) -> type[Slot]:
        if form is PREFAB:
            return PrefabSlot
        if form is _PATCH:
            return PatchSlot
        if isinstance(form, EntityRecord):
            return EntitySlot
        return DataSetSlot if isinstance(form, DataSetForm) else Slot


@cache
def _levels_of(modes: tuple[str, ...]) -> Listed:
    return Listed(names=lambda: [each for each in built_in_ids() if each.partition("/")[0] in modes])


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
