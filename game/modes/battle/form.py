"""The form that sets up a battle: its fields, their validation, and the level that it builds."""

import re
from dataclasses import dataclass
from itertools import chain, count, cycle, islice

from game.level import MAX_ENTITIES, MAX_GRID, Level, load_resolved
from game.modes.battle.level import MAX_ARMIES, BattleLevel

_NAMES = ("Red", "Blue", "Yellow", "Green", "Purple", "Cyan", "Orange", "Pink")


@dataclass(slots=True)
class FormField:
    """A whole number, kept as it was typed."""

    label: str
    text: str
    least: int
    most: int

    @property
    def fault(self) -> str:
        text = self.text.strip()
        if not text:
            return f"Type a number from {self.least} to {self.most:,}."
        if not re.fullmatch(r"[+-]?(\d{1,99}|\d{1,3}(,\d{3})+)", text):
            return "This is not a whole number."
        if self.value < self.least:
            return f"Too small: the least is {self.least}."
        return f"Too large: the most is {self.most:,}." if self.value > self.most else ""

    @property
    def value(self) -> int:
        return int(self.text.replace(",", ""))


class BattleForm:
    """The fields start with the level's own numbers."""

    def __init__(self, level: BattleLevel) -> None:
        self._level = level
        columns, rows = level.grid_size
        self.armies = FormField("Armies", str(len(level.armies)), 2, MAX_ARMIES)
        self.robots = FormField(
            "Robots per army", str(level.head_count(level.armies[0])), 1, MAX_ENTITIES // 2
        )
        self.columns = FormField("Grid width", str(columns), 1, MAX_GRID)
        self.rows = FormField("Grid height", str(rows), 1, MAX_GRID)
        self.fields = (self.armies, self.robots, self.columns, self.rows)
        self._at_first = [field.text for field in self.fields]

    @property
    def changed(self) -> bool:
        return [field.text.strip() for field in self.fields] != self._at_first

    def faults(self) -> dict[str, str]:
        """A message for each field that is wrong, by its label."""
        faults = {field.label: field.fault for field in self.fields if field.fault}
        sound = not self.armies.fault and not self.robots.fault
        if sound and self.armies.value * self.robots.value > MAX_ENTITIES:
            most = MAX_ENTITIES // self.armies.value
            faults[self.robots.label] = f"Too large: with {self.armies.value} armies the most is {most:,}."
        return faults

    def level(self) -> Level:
        """The battle that was asked for, which starts at once. There must be no `faults`."""
        data = self._level.resolved()
        if self.changed:
            known = [army["name"] for army in data["armies"]]
            spare = chain(_NAMES, (f"Army {number}" for number in count(len(_NAMES) + 1)))
            names = islice(chain(known, (name for name in spare if name not in known)), self.armies.value)
            data["armies"] = [
                {"name": name, "robots": self.robots.value, "strategy": model["strategy"]}
                | {key: model[key] for key in ["color"] if key in model and name in known}
                for name, model in zip(names, cycle(data["armies"]), strict=False)
            ]
            data["size"] = [self.columns.value, self.rows.value]
        return load_resolved(data | {"form": "later"}, self._level.folder)


def with_the_form_first(level: Level) -> Level:
    return load_resolved(level.resolved() | {"form": True}, level.folder)
