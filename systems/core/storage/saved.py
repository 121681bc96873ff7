"""A world's state in memory: the quick form of a snapshot.

A saved state shares the world's own component objects, and copies their values. Loading puts the same
objects back, so only the entities that came, went or changed their components cost any Python.
"""

from typing import NamedTuple

from systems.core.storage.crowd import Crowd
from systems.core.storage.esper_context import EsperContext, Parts, differing
from systems.core.storage.memo import Memo
from systems.core.storage.table import SavedTable, Table
from systems.core.storage.values import SavedField, Values, load_values


class SavedEntities(NamedTuple):
    parts: dict[int, Parts]
    table: SavedTable
    fields: list[SavedField]
    indexes: dict[object, int]


def save_entities(context: EsperContext, table: Table, memo: Memo, values: Values) -> SavedEntities:
    parts = dict(context.entities.items())
    return SavedEntities(parts, table.save(), values.save(parts), memo.save())


def load_entities(saved: SavedEntities, context: EsperContext, table: Table, memo: Memo) -> None:
    now = context.entities
    changed = {entity: saved.parts.get(entity) for entity in differing(now, saved.parts)}
    for entity, parts in changed.items():
        if (present := now.get(entity)) is not None:
            context.delete(entity)
        if parts is not None:
            context.create(entity, parts)
        if present is not None and parts is not None and table.rows[entity] is saved.table.rows[entity]:
            for kind in present.keys() | parts.keys():
                if present.get(kind) is not parts.get(kind):
                    memo.changed(kind)
        else:
            memo.changed(frozenset(present or ()))
            memo.changed(frozenset(parts or ()))
    if saved.table.numbering is not table.numbering:
        memo.drop_all(Crowd)
    memo.load(saved.indexes)
    table.load(saved.table, changed)
    load_values(saved.fields)
