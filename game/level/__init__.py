"""Levels: JSON files in, checked and frozen models out.

A mode declares its level once; the loader, the schema and the reference follow from that::

    @dataclass(frozen=True, kw_only=True)
    class HuntCondition(Condition):
        kills: Annotated[int | None, Field(ge=1, description="At least this many have fallen.")] = None

    class Spawn(Entity):  # Keys of its own; any other key is a component. `spawn.recipe` is the result.
        count: Annotated[int, Field(ge=0, le=MAX_ENTITIES, description="How many.")] = 1

    class Hunter(Entity):
        prefab: PrefabName = "hunter"

    class HuntLevel(Level, Mapped):  # `Mapped` adds `map`, `legend` and `cell_size`.
        components = (Position, Shape, Health, Sprite)  # All that its prefabs may carry.
        implied_prefabs = ("wall",)  # Any that its code names itself. A replay keeps only those in use.

        goal: HuntCondition | None = None
        rules: Annotated[HuntRules, DataSet("rules"), Default("classic"), Field(description="The rules.")]
        hunter: Annotated[Hunter, Default({}), Field(description="The player's components.")]
        spawn: Annotated[tuple[Spawn, ...], Field(description="Who is there at the start.")] = ()

        def check_crowd(self) -> Iterator[Finding]:
            if (count := sum(spawn.count for spawn in self.spawn)) > MAX_ENTITIES:
                yield ("spawn",), too_many_entities(count)

Fields
    May be `bool`, `int`, `float`, `str`, `Literal`, tuples, `Mapping`, unions, `Part`s and frozen
    dataclasses, with `Field`'s bounds, lengths and description, and the mark `Refers`.
    `Normalize(str.upper)` tidies a value, and its `ValueError` is a fault.
    A Python default is taken as it is; `Default(json)` is read like a file, so use it for whatever
    names a prefab or a data set.
Checks
    Every method named `check_...` (faults) or `warn_...` (warnings) of a part, a dataclass or a component
    yields `(key path, sentence)`. The path starts at that object, and may end in a character's index:
    `("board", 3, 7)`. A check that touches a key with a fault of its own is skipped, so keep them small.
    `game.level.wording` has `shown`, `did_you_mean` and `same_name`; `row_faults` finds ragged rows.
    Before the checks, a part's `respelt` brings names in another letter case into line.
Files
    `levels/<mode>/<name>.json` is the level `<mode>/<name>`, and `levels/starters/<mode>.json` is what
    `new` copies. `levels/prefabs/<mode>.json` is `{"extends": [other modes], "prefabs": {name: ...}}`.
    `levels/<mode>/<name>/pack.json` makes that folder the built-in pack `<mode>/<name>`.
    A `DataSet("rules")` is `levels/rules/<name>.json`: the object itself, which may have `extends`.
"""

from game.level.catalogue import Listing, catalogue, levels_in
from game.level.document import ConflictError, Document
from game.level.faults import Fault, Finding, KeyPath, LevelError
from game.level.limits import MAX_ENTITIES, MAX_GRID, grid_too_large, too_many_entities
from game.level.loader import load_level, load_resolved
from game.level.maps import Mapped, row_faults
from game.level.model import DataSet, Default, Entity, Level, Part
from game.level.packs.manifest import Pack, open_pack
from game.level.packs.packing import pack_bytes

__all__ = [
    "MAX_ENTITIES",
    "MAX_GRID",
    "ConflictError",
    "DataSet",
    "Default",
    "Document",
    "Entity",
    "Fault",
    "Finding",
    "KeyPath",
    "Level",
    "LevelError",
    "Listing",
    "Mapped",
    "Pack",
    "Part",
    "catalogue",
    "grid_too_large",
    "levels_in",
    "load_level",
    "load_resolved",
    "open_pack",
    "pack_bytes",
    "row_faults",
    "too_many_entities",
]
