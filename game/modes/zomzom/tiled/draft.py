"""A ZomZom level being put together. The loader judges each value, so the result always passes `check`."""

import string
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from components.core.prefab import Recipe
from game.level import Fault, LevelError, load_level
from game.level.loader import merged_data
from game.level.paths import BUILT_IN
from game.level.wording import counted, shown
from game.mode import Imported
from game.modes.zomzom.tiled.art import Sheet
from game.modes.zomzom.tiled.geometry import Box
from game.modes.zomzom.tiled.grid import Cell, Grid
from game.modes.zomzom.tiled.names import PLAYER, WALL
from game.modes.zomzom.tiled.properties import nested
from game.modes.zomzom.tiled.reading import Data, refusal
from game.terminal import plain

# A wall that the floor's art already shows.
_PAINTED_WALL = "painted_wall"
_SPAWN_KEYS = ("count", "after", "every", "times", "limit", "area")
_SET_BY_IMPORT = ("mode", "map", "legend", "floor", "floor_legend", "size", "fixtures", "stages")
# What a base may fill with names and places that only the map defines.
_NEEDS_THE_MAP = (
    *("goal", "lose", "stages", "repeat", "triggers", "options"),
    *("player", "fixtures", "areas", "map"),
)
_NARROWEST_GAP = 32
_LARGEST_SHARP_TILE = 48


@dataclass(eq=False)
class _Entry:
    """The level, the player, a spawn or a fixture: what the import set, and what properties add."""

    owner: str
    fixed: Data
    own: Data
    # Whether it is a wall that the map's art shows.
    painted: bool = False


class Draft:
    def __init__(self, source: Path, folder: Path, grid: Grid, properties: Mapping[str, Any]) -> None:
        self._source, self._folder, self._grid = source, folder, grid
        self._notes: Counter[str] = Counter()
        own = nested(properties)
        for key in filter(own.__contains__, _SET_BY_IMPORT):
            del own[key]
            self.note(f"Left out the property {shown(key)} of the map: the import sets it.")
        head = {"mode": "zomzom"} | ({"extends": own.pop("extends")} if "extends" in own else {})
        self._base, self._base_files = merged_data(head, folder)
        is_own_base = any(not path.is_relative_to(BUILT_IN) for path in self._base_files)
        title = {} if is_own_base and "title" in self._base else {"title": plain(source.stem)}
        self._level = _Entry("the map", head | title, own)
        self._player: _Entry | None = None
        self._spawns: list[_Entry] = []
        self._boxes: list[_Entry] = []
        self._areas: Data = {}
        # Whether the map's art shows the wall in each cell.
        self._walls: dict[Cell, bool] = {}
        self._ground: defaultdict[Cell, list[str]] = defaultdict(list)
        self._art: Sheet | None = None
        self._art_file = self._background = ""
        self.prefabs = self._prefabs(head)

    @property
    def wall_count(self) -> int:
        return len(self._walls) + len(self._boxes)

    def note(self, sentence: str) -> None:
        self._notes[sentence] += 1

    def add_wall(self, cell: Cell, painted: bool) -> None:
        self._walls[cell] = painted or self._walls.get(cell, False)

    def add_ground(self, cell: Cell, prefab: str) -> None:
        self._ground[cell].append(prefab)

    def add_area(self, name: str, box: Box) -> None:
        if name in self._areas:
            self.note(f"Left out a second area called {shown(name)}. Give each its own name.")
        self._areas.setdefault(name, _rounded(box.as_area()))

    def add(self, prefab: str, place: Data, properties: Mapping[str, Any], painted: bool = False) -> None:
        own = nested(properties, _SPAWN_KEYS, self.prefabs.get(prefab))
        if prefab == PLAYER:
            self._player = _Entry("the player", _rounded(place), own)
        else:
            entry = _Entry(shown(prefab), {"prefab": prefab} | _rounded(place), own, painted)
            (self._boxes if prefab == WALL else self._spawns).append(entry)

    def set_art(self, sheet: Sheet | None, file: str, background: str) -> None:
        self._art, self._art_file, self._background = sheet, file, background

    def finished(self) -> Imported:
        if self._player is None:
            self._start_in_the_open()
        elif self._is_walled(*self._player.fixed["position"]):
            self.note(
                "The player starts inside a wall. Move the start, or name the walls' layer with --solid."
            )
        while faults := self._faults(data := self._data()):
            mended = [self._mend(*each) for each in self._blamed(faults)] + list(map(self._drop_area, faults))
            if not any(mended):
                raise self._refusal(faults[0])
        if self.wall_count and self._grid.cell_size < _NARROWEST_GAP:
            advice = f"To fit every gap, pass --cell-size {_NARROWEST_GAP}, or give the map that cell_size."
            self.note(f"The player is wider than a tile. {advice}")
        if self._spawns and "stages" in self._base:
            self.note("The level that this extends has stages, so the map's spawns last through all of them.")
        if self._base.get("fixtures") and "fixtures" in data:
            fate = "were copied" if self._inherited_fixtures() else "belong to its own map, and were left out"
            self.note(f"The fixtures of the level that this extends {fate}.")
        counts = [counted(self.wall_count, "wall"), counted(len(self._spawns), "spawn")]
        counts += [counted(len(self._areas), "area")] if self._areas else []
        return Imported(
            data,
            f"{self._grid.columns} by {self._grid.rows} cells, {', '.join(counts[:-1])} and {counts[-1]}",
            tuple(note + f" ({count:,} times)" * (count > 1) for note, count in self._notes.items()),
            {self._art_file: self._art.png} if self._art else {},
            self._base_files,
        )

    def _prefabs(self, head: Data) -> Mapping[str, Recipe]:
        bare = head | {key: None for key in _NEEDS_THE_MAP if key in self._base}
        # The map's areas are not read yet, so each that a teleporter leads to gets a stand-in.
        if names := [*_destinations(self._base), *_destinations(self._level.own)]:
            inherited = self._base.get("areas")
            removed = dict.fromkeys(inherited if isinstance(inherited, dict) else ())
            bare["areas"] = removed | {name: [0, 0, 1, 1] for name in names}
        prefabs = load_level(bare, folder=self._folder).prefabs
        if "prefabs" in self._level.own:
            bare["prefabs"] = self._level.own["prefabs"]
            if not (faults := self._faults(bare)):
                return load_level(bare, folder=self._folder).prefabs
            self._drop_property(self._level, "prefabs", faults[0])
        return prefabs

    def _data(self) -> Data:
        assert self._player
        level = self._level.fixed | self._level.own
        boxes = [
            box.fixed | ({"prefab": _PAINTED_WALL} if self._shows(box) else {}) | box.own
            for box in self._boxes
        ]
        spawns = [spawn.fixed | spawn.own for spawn in self._spawns]
        keeps_stages = "stages" in self._base
        fixtures = boxes + spawns * keeps_stages
        stage = {"spawn": spawns} | ({"background": self._background} if self._background else {})
        # A base's own arena would show through this one.
        drawn: Data = {key: None for key in ("size", "floor") if key in self._base}
        drawn |= {"cell_size": _rounded(self._grid.cell_size), **self._map()}
        drawn["player"] = self._player.fixed | self._player.own
        drawn["player"] |= {"cell": None} if "cell" in self._base.get("player", ()) else {}
        drawn |= {"areas": self._areas} if self._areas else {}
        if fixtures or not self._inherited_fixtures():
            drawn["fixtures"] = fixtures + self._inherited_fixtures()
        drawn |= {} if keeps_stages else {"stages": [stage]}
        for key, value in (drawn | self._floor()).items():
            level[key] = _over(value, level.get(key))
        return level

    def _inherited_fixtures(self) -> list[Any]:
        """A list replaces the one that it inherits, so the level must repeat them."""
        fixtures = self._base.get("fixtures")
        return fixtures if isinstance(fixtures, list) and not self._base.get("map") else []

    def _shows(self, box: _Entry) -> bool:
        x, y = (int(at // self._grid.cell_size) for at in box.fixed["position"])
        return bool(box.painted and self._art and (x, y) in self._art.cells)

    def _map(self) -> Data:
        art = self._art.cells if self._art else {}
        painted = {cell for cell, shown_by_art in self._walls.items() if shown_by_art and cell in art}
        marks = {cell: "W" if painted and cell not in painted else "#" for cell in self._walls}
        legend = {"#": _PAINTED_WALL if painted else WALL} | ({"W": WALL} if "W" in marks.values() else {})
        return {"legend": legend, "map": self._rows(marks)}

    def _floor(self) -> Data:
        art = self._art.cells if self._art else {}
        stacks = {
            cell: (*self._ground.get(cell, ())[-8:], *([f"art_{art[cell]}"] if cell in art else ()))
            for cell in (*art, *self._ground)
        }
        characters = dict(zip(dict.fromkeys(stacks.values()), _characters(), strict=False))
        legend = {mark: list(stack) if stack[1:] else stack[0] for stack, mark in characters.items()}
        rows = self._rows({cell: characters[stack] for cell, stack in stacks.items()})
        floor: Data = {"floor": rows, "floor_legend": legend} if stacks else {}
        if self._art:
            sprite = {"image": self._art_file, "sharp": self._grid.tile_width <= _LARGEST_SHARP_TILE}
            clear, *regions = self._art.regions
            # With no sprite it would be drawn as a plain box. Below order 0 it has no shadow.
            unseen = {"image": self._art_file, "region": clear, "order": -1}
            floor["prefabs"] = {_PAINTED_WALL: {"extends": WALL, "sprite": unseen}} | {
                f"art_{number}": {"sprite": sprite | {"region": region}}
                for number, region in enumerate(regions, 1)
            }
        return floor

    def _rows(self, marks: Mapping[Cell, str]) -> list[str]:
        columns = range(self._grid.columns)
        return ["".join(marks.get((x, y), ".") for x in columns) for y in range(self._grid.rows)]

    def _start_in_the_open(self) -> None:
        grid = self._grid
        cells = ((x, y) for y in range(grid.rows) for x in range(grid.columns) if (x, y) not in self._walls)
        by_distance = sorted(
            cells,
            key=lambda at: (
                at in self._ground,
                abs(2 * at[0] + 1 - grid.columns) + abs(2 * at[1] + 1 - grid.rows),
            ),
        )
        cell = next((cell for cell in by_distance if not self._in_a_box(*cell)), None)
        if cell is None:
            raise refusal(
                self._source, "Every cell of this map is solid. Name the walls' layer with --solid."
            )
        self.add(PLAYER, {"position": [(at + 0.5) * grid.cell_size for at in cell]}, {})
        self.note('No object is a usable "player", so the player starts in the open, near the middle.')

    def _is_walled(self, x: float, y: float) -> bool:
        side = self._grid.cell_size
        return (int(x // side), int(y // side)) in self._walls or self._meets_a_box(x, y, 0)

    def _in_a_box(self, column: int, row: int) -> bool:
        side = self._grid.cell_size
        return self._meets_a_box((column + 0.5) * side, (row + 0.5) * side, side)

    def _meets_a_box(self, x: float, y: float, side: float) -> bool:
        return any(
            2 * abs(x - box.fixed["position"][0]) < box.fixed["shape"]["width"] + side
            and 2 * abs(y - box.fixed["position"][1]) < box.fixed["shape"]["height"] + side
            for box in self._boxes
        )

    def _blamed(self, faults: Sequence[Fault]) -> list[tuple[Fault, _Entry, str | int | None]]:
        """Each fault that lies in what the import wrote, with its entry and the key below that."""
        assert self._player
        keeps_stages = "stages" in self._base
        fixtures, spawns = self._boxes + self._spawns * keeps_stages, self._spawns * (not keeps_stages)
        blamed: list[tuple[Fault, _Entry, str | int | None]] = []
        for fault in faults:
            match fault.path:
                case ("fixtures", int(index), *below) if index < len(fixtures):
                    blamed.append((fault, fixtures[index], next(iter(below), None)))
                case ("stages", 0, "spawn", int(index), *below) if index < len(spawns):
                    blamed.append((fault, spawns[index], next(iter(below), None)))
                case ("player", key, *_) if key in self._player.own:
                    blamed.append((fault, self._player, key))
                case (key, *_) if key in self._level.own:
                    blamed.append((fault, self._level, key))
        return blamed

    def _mend(self, fault: Fault, entry: _Entry, key: str | int | None) -> bool:
        """Drops the property at fault, or else all of the entry's, or else the entry."""
        if key in entry.own:
            self._drop_property(entry, str(key), fault)
        elif key is not None and key not in entry.fixed and not entry.own:
            return False  # It went with an earlier fault.
        elif entry.own and (key is None or key in entry.fixed):
            for each in list(entry.own):
                self._drop_property(entry, each, fault)
        elif not entry.own and entry in (entries := self._boxes if entry in self._boxes else self._spawns):
            entries.remove(entry)
            self.note(f"Left out a {entry.owner}. {fault.message}")
        else:
            return False
        return True

    def _drop_area(self, fault: Fault) -> bool:
        match fault.path:
            case ("areas", str(name), *_) if self._areas.pop(name, None):
                self.note(f"Left out the area {shown(name)}. {fault.message}")
                return True
        return False

    def _drop_property(self, entry: _Entry, key: str, fault: Fault) -> None:
        """From all that are like it too: the loader stops at a hundred faults."""
        unknown = fault.message.startswith(f"{shown(key)} is not a")
        why, own = "The game has no such key." if unknown else fault.message, dict(entry.own)
        for each in dict.fromkeys((entry, *self._boxes, *self._spawns)):
            if each.owner == entry.owner and key in each.own and (unknown or each.own == own):
                del each.own[key]
                self.note(f"Left out the property {shown(key)} of {entry.owner}. {why}")

    def _refusal(self, fault: Fault) -> LevelError:
        if fault.line:  # It lies in a file that the level extends.
            return LevelError([fault])
        hint = "Try another --cell-size." * (not 32 <= self._grid.cell_size <= 128)
        return refusal(self._source, f"This map cannot be a level. {fault.message} {hint}".strip())

    def _faults(self, data: Data) -> tuple[Fault, ...]:
        if self._art:
            # The image is not written yet, so the loader sees its prefabs without it.
            art: Data = {f"art_{number}": {"sprite": {}} for number in range(1, len(self._art.regions))}
            art[_PAINTED_WALL] = {"extends": WALL}
            data = data | {"prefabs": data["prefabs"] | art}
        try:
            load_level(data, folder=self._folder)
        except LevelError as error:
            return error.faults
        return ()


def _destinations(level: Data) -> Iterator[str]:
    """The areas that the teleporters among a level's prefabs lead to."""
    prefabs = level.get("prefabs")
    for prefab in prefabs.values() if isinstance(prefabs, dict) else ():
        match prefab:
            case {"teleporter": str(area) | {"to": str(area)}} if area:
                yield area.casefold()


def _characters() -> Iterator[str]:
    """For `floor_legend`: letters and digits, then the CJK ideographs, of which there are enough."""
    return chain(
        string.ascii_letters, string.digits, map(chr, chain(range(0x4E00, 0xA000), range(0x20000, 0x2A6E0)))
    )


def _over(value: Any, under: Any) -> Any:
    return under | value if isinstance(value, dict) and isinstance(under, dict) else value


def _rounded(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    value = round(float(value), 2)
    return int(value) if value.is_integer() else value
