"""A ZomZom level being put together. The loader judges each value, so the result always passes `check`."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from game.level import Fault, LevelError, load_level
from game.level.wording import counted, nearest, shown
from game.modes.zomzom.tiled.objects import key_path, put
from game.modes.zomzom.tiled.reading import refusal
from game.terminal import plain

PLAYER = "player"
WALL = "wall"

_STARTS = ("start", "player_start", "player_spawn", "spawn", "spawn_point", "spawnpoint")
# What map makers call things. The prefab `zombie` is only a base for the others, and never moves.
_EVERYDAY_NAMES = (("zombie", "seek_zom"), ("enemy", "seek_zom"), *((name, PLAYER) for name in _STARTS))
_SPAWN_KEYS = ("count", "after", "every", "area")
_NARROWEST_GAP = 32

Data = dict[str, Any]


class Draft:
    def __init__(self, source: Path, folder: Path, columns: int, rows: int, cell_size: float) -> None:
        self._source, self._folder, self._cell_size = source, folder, cell_size
        self._cells = [["."] * columns for _ in range(rows)]
        self._level: Data = {"mode": "zomzom", "title": plain(source.stem)}
        self._player: Data | None = None
        self._spawns: list[Data] = []
        self._boxes: list[Data] = []
        self._notes: Counter[str] = Counter()
        self._recipes = load_level({"mode": "zomzom"}).prefabs
        self._verdicts: dict[str, str | None] = {}

    @property
    def has_walls(self) -> bool:
        return bool(self._boxes) or any("#" in row for row in self._cells)

    def note(self, sentence: str) -> None:
        self._notes[sentence] += 1

    def prefab_named(self, names: Iterable[str | None]) -> str | None:
        """The first prefab that is named: "Seek Zom", "SeekZom" and "seek_zom2" alike."""
        known = {_squeezed(name): name for name in (*self._recipes, PLAYER)}
        known |= {_squeezed(name): prefab for name, prefab in _EVERYDAY_NAMES}
        return next((known[key] for name in names if (key := _squeezed(name or "")) in known), None)

    def leave_out_unknown(self, name: str, where: str) -> None:
        if not name:
            self.note(f"Left out an object {where}: it has no class or name.")
            return
        near = nearest(name, self._recipes)
        hint = f" Did you mean {shown(near)}?" if near else ""
        self.note(f"Left out {shown(name)} {where}: it is not a prefab.{hint}")

    def add_wall(self, column: int, row: int) -> None:
        self._cells[row][column] = "#"

    def set_level(self, properties: Mapping[str, Any]) -> None:
        written: Data = {}
        for name, value in properties.items():
            written = put(written, key_path(name, (), None), str(value) if name == "title" else value)
        for key in written.keys() & {
            "mode",
            "extends",
            "map",
            "legend",
            "cell_size",
            "size",
            "fixtures",
            "stages",
        }:
            del written[key]
            self.note(f"Left out the property {shown(key)} of the map: the import sets it.")
        self._level |= self._accepted(written, "the map", lambda one: one)
        self._recipes = load_level(self._level, folder=self._folder).prefabs

    def add(self, prefab: str, place: Data, properties: Mapping[str, Any]) -> None:
        written: Data = {}
        for name, value in properties.items():
            written = put(written, key_path(name, _SPAWN_KEYS, self._recipes.get(prefab)), value)
        if prefab != PLAYER:
            own = self._accepted(
                written, shown(prefab), lambda one: {"stages": [{"spawn": [{"prefab": prefab, **one}]}]}
            )
            (self._boxes if prefab == WALL else self._spawns).append(
                {"prefab": prefab} | _rounded(place) | own
            )
        elif self._player is None:
            self._player = _rounded(place) | self._accepted(
                written, "the player", lambda one: {"player": one}
            )
        else:
            self.note("Left out a start for the player, who has one already.")

    def finished(self) -> tuple[Data, str, tuple[str, ...]]:
        """The level, what is in it, and the notes."""
        if self._player is None:
            self._start_in_the_open()
        while faults := self._faults(self._data()):
            self._drop_faulty(faults)
        walls = sum(row.count("#") for row in self._cells) + len(self._boxes)
        if walls and self._cell_size < _NARROWEST_GAP:
            self.note(
                f"The player is wider than a tile. To fit every gap, pass --cell-size {_NARROWEST_GAP}."
            )
        size = f"{len(self._cells[0])} by {len(self._cells)} cells"
        notes = tuple(note + f" ({count:,} times)" * (count > 1) for note, count in self._notes.items())
        return (
            self._data(),
            f"{size}, {counted(walls, 'wall')} and {counted(len(self._spawns), 'spawn')}",
            notes,
        )

    def _data(self) -> Data:
        player = self._level.get("player", {}) | (self._player or {})
        return self._level | {
            "cell_size": _rounded(self._cell_size),
            "legend": {"#": WALL},
            "map": ["".join(row) for row in self._cells],
            "player": player,
            "fixtures": self._boxes,
            "stages": [{"spawn": self._spawns}],
        }

    def _start_in_the_open(self) -> None:
        middle = (len(self._cells[0]) - 1) / 2, (len(self._cells) - 1) / 2
        free = ((x, y) for y, row in enumerate(self._cells) for x, cell in enumerate(row) if cell == ".")
        by_distance = sorted(free, key=lambda cell: abs(cell[0] - middle[0]) + abs(cell[1] - middle[1]))
        cell = next((cell for cell in by_distance if not self._in_a_box(*cell)), None)
        if cell is None:
            raise refusal(
                self._source, "Every cell of this map is solid. Name the walls' layer with --solid."
            )
        self._player = (self._player or {}) | _rounded(
            {"position": [(at + 0.5) * self._cell_size for at in cell]}
        )
        self.note('No object is a usable "player", so the player starts in the open, near the middle.')

    def _in_a_box(self, column: int, row: int) -> bool:
        x, y = (column + 0.5) * self._cell_size, (row + 0.5) * self._cell_size
        return any(
            2 * abs(x - box["position"][0]) < box["shape"].get("width", 0) + self._cell_size
            and 2 * abs(y - box["position"][1]) < box["shape"].get("height", 0) + self._cell_size
            for box in self._boxes
            if isinstance(box.get("shape"), dict) and isinstance(box.get("position"), list)
        )

    def _drop_faulty(self, faults: tuple[Fault, ...]) -> None:
        for path, entries in ((("fixtures",), self._boxes), (("stages", 0, "spawn"), self._spawns)):
            below = ((fault.path[len(path) :], fault) for fault in faults if fault.path[: len(path)] == path)
            faulty = {int(rest[0]): fault for rest, fault in below if rest}
            for index in sorted(faulty, reverse=True):
                self.note(f"Left out a {shown(entries.pop(index)['prefab'])}. {faulty[index].message}")
            if faulty:
                return
        before = self._player
        if all(fault.path[:1] == ("player",) for fault in faults):
            self.note(f"Moved the player. {faults[0].message}")
            self._start_in_the_open()
        if self._player == before:
            hint = "Try another --cell-size." * (self._cell_size < 32 or self._cell_size > 128)
            raise refusal(self._source, f"This map cannot be a level. {faults[0].message} {hint}".strip())

    def _accepted(self, written: Data, owner: str, in_a_level: Callable[[Data], Data]) -> Data:
        """The keys of `written` that a level may hold; the others are noted."""
        accepted = {}
        for key, value in written.items():
            trial = self._level | in_a_level({key: value})
            text = json.dumps(trial)
            if text not in self._verdicts:
                self._verdicts[text] = next((fault.message for fault in self._faults(trial)), None)
            if problem := self._verdicts[text]:
                why = "The game has no such key." if problem.startswith(f"{shown(key)} is not a") else problem
                self.note(f"Left out the property {shown(key)} of {owner}. {why}")
            else:
                accepted[key] = value
        return accepted

    def _faults(self, data: Data) -> tuple[Fault, ...]:
        try:
            load_level(data, folder=self._folder)
        except LevelError as error:
            return error.faults
        return ()


def _squeezed(name: str) -> str:
    return re.sub(r"[\W_]|\d+$", "", name.casefold())


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    value = round(float(value), 2)
    return int(value) if value.is_integer() else value
