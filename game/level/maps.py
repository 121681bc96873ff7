"""Arenas and battlefields drawn as text."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Annotated

from components.core.prefab import PrefabName
from components.declare import Field
from game.level.faults import Finding
from game.level.forms import record_form
from game.level.limits import MAX_ENTITIES, MAX_GRID, grid_too_large, too_many_entities
from game.level.model import Default, Part
from game.level.wording import counted, either, shown

_EMPTY = ". "
# An imported tileset may have thousands of characters.
_MOST_CHOICES = 30

Character = Annotated[str, Field(min_length=1, max_length=1)]


def row_faults(key: str, rows: Sequence[str]) -> Iterator[Finding]:
    """The faults of a picture under `key` that is too large, or whose rows differ in length."""
    lengths = [len(row) for row in rows]
    if max(len(rows), *lengths, 0) > MAX_GRID:
        yield (key,), grid_too_large(max(lengths), len(rows))
        return
    usual = max(dict.fromkeys(lengths), key=lengths.count, default=0)
    for index, length in enumerate(lengths):
        if length != usual:
            yield (key, index), f"This row has {counted(length, 'cell')}, but the others have {usual}."


def unknown_characters(
    key: str, rows: Sequence[str], legend_key: str, legend: Collection[str]
) -> Iterator[Finding]:
    """A fault at the first use of each character that the legend does not explain."""
    known = {*legend, *_EMPTY}
    for row, characters in enumerate(rows):
        for character in sorted(set(characters) - known):
            known.add(character)
            choices = either([shown(each) for each in (".", *legend)][:_MOST_CHOICES])
            message = f'{shown(character)} is not in "{legend_key}". Add it there, or use {choices}.'
            yield (key, row, characters.index(character)), message


class Mapped(Part):
    """Gives a level or a part `map`, `legend` and `cell_size`."""

    map: Annotated[
        tuple[str, ...],
        Field(
            description="Rows of characters, top first. `.` and space are empty; `legend` explains the rest."
        ),
    ] = ()
    legend: Annotated[
        Mapping[Character, PrefabName],
        Default({}),
        Field(description="The prefab that each character of `map` stands for."),
    ]
    cell_size: Annotated[
        float, Field(ge=1, le=1000, description="The side of a cell of `map`, in pixels.")
    ] = 40.0

    @property
    def map_size(self) -> tuple[int, int]:
        """Columns and rows; (0, 0) without a map."""
        return (len(self.map[0]) if self.map else 0), len(self.map)

    def map_cells(self) -> Iterator[tuple[int, int, str]]:
        """The column, row and prefab of each cell that holds something, in reading order."""
        for row, characters in enumerate(self.map):
            for column, character in enumerate(characters):
                if character in self.legend:
                    yield column, row, self.legend[character]

    def check_map_rows(self) -> Iterator[Finding]:
        yield from row_faults("map", self.map)
        if self.map and not any(self.map):
            yield ("map",), 'The rows of "map" are empty. Draw at least one cell.'

    def check_map_characters(self) -> Iterator[Finding]:
        yield from unknown_characters("map", self.map, "legend", self.legend)

    def check_map_entities(self) -> Iterator[Finding]:
        count = sum(character in self.legend for row in self.map for character in row)
        if count > MAX_ENTITIES:
            yield ("map",), too_many_entities(count)

    def warn_legend_without_map(self) -> Iterator[Finding]:
        usual = record_form(type(self)).keys["legend"].written_default
        if not self.map and self.legend.keys() - (usual.written if usual else {}):
            yield ("legend",), 'There is no "map", so "legend" places nothing.'
