"""An arena's map and floor, as layers for the editor."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from components.arena.combat import Blast, Bullet, Solid, Touch
from components.arena.floor import Ground
from components.arena.places import Door, Key, Plate, RespawnPoint, Sign, Switch, Teleporter
from components.arena.player import Gun, Walks
from components.arena.roles import Arena, Counts, Pickup
from components.core.appearance import Sprite
from components.core.prefab import Recipe
from game.arena.parts import team_of
from game.editor.grid import Rows
from game.editor.layers import Layer, LegendLayer
from game.editor.model import EditorModel
from systems.arena.factory import is_enemy

STACKED = " + "
ENEMIES = "Enemies"
_GROUPS = (
    "Basics", "This level's own", "Scenery", "Doors and switches", "Pickups", "Weapons", ENEMIES, "Others",
    "Floors", "Floors that slow or hurt",
)  # fmt: skip
_USUAL = Arena()


def cell_size(model: EditorModel) -> float:
    return float(min(max(model.get(("cell_size",), _USUAL.cell_size), 1), 1000))


def arena_size(model: EditorModel) -> tuple[float, float] | None:
    """What `size` says, if it makes sense."""
    match model.get(("size",)):
        case [int() | float() as width, int() | float() as height] if (
            1 <= width <= 1e6 and 1 <= height <= 1e6
        ):
            return width, height
    return None


def _is_tile(name: str, recipe: Recipe) -> bool:
    return name.startswith("floor_") or Ground in recipe.parts


def placeable(model: EditorModel) -> list[str]:
    """The prefabs that can stand in an arena, by group."""
    parts = {name: recipe.parts for name, recipe in model.prefabs.items() if not _is_tile(name, recipe)}
    own = model.get(("prefabs",), {})
    names = [
        name
        for name, kinds in parts.items()
        if (Sprite in kinds or name in own) and not {Bullet, Blast, Walks} & kinds.keys()
    ]
    return _by_group(model, names)


def group_of(model: EditorModel, name: str) -> str:
    """A prefab's heading in the palette."""
    return _group_of(model, model.checks, name)


@lru_cache(maxsize=4096)
def _group_of(model: EditorModel, checks: int, name: str) -> str:
    recipe = model.prefabs.get(name.split(STACKED)[-1], Recipe())
    kinds = recipe.parts.keys()
    tests = {
        "Basics": name in ("wall", "player", "exit"),
        "Floors that slow or hurt": _is_tile(name, recipe) and kinds & {Ground, Touch},
        "Floors": _is_tile(name, recipe) or STACKED in name,
        ENEMIES: is_enemy(kinds, team_of(recipe), _USUAL.side),
        "This level's own": model.get(("prefabs", name)) is not None,
        "Doors and switches": kinds & {Door, Key, Switch, Plate, Teleporter, Sign, RespawnPoint},
        "Scenery": Solid in kinds,
        "Weapons": Gun in kinds,
        "Pickups": Pickup in kinds,
    }
    return next((group for group, holds in tests.items() if holds), "Others")


def _by_group(model: EditorModel, names: Iterable[str]) -> list[str]:
    return sorted(dict.fromkeys(names), key=lambda name: _GROUPS.index(group_of(model, name)))


def spawn_rank(model: EditorModel, name: str) -> int:
    """Where a prefab stands in a list of what to spawn: enemies first, and last what the palette lacks."""
    recipe, group = model.prefabs.get(name, Recipe()), group_of(model, name)
    if {Bullet, Blast, Walks} & recipe.parts.keys():
        return len(_GROUPS)
    return -1 if group == ENEMIES else _GROUPS.index(group)


def make_exit_the_goal(model: EditorModel, prefab: str) -> None:
    """An exit does nothing by itself, so the first one sets the goal of a level that has none."""
    recipe = model.prefabs.get(prefab)
    if not recipe or recipe.parts.get(Counts, {}).get("toward") != "reached":
        return
    stages = range(len(model.get(("stages",), [])))
    if not model.get(("goal",)) and not any(
        model.get(("stages", each, "until", "reached")) for each in stages
    ):
        model.set(("goal",), {"reached": True})


class MapLayer(LegendLayer):
    def __init__(self, model: EditorModel) -> None:
        super().__init__(model, "Map", ("map",), {"#": "wall", "@": "player"})

    def brushes(self) -> Sequence[str]:
        return list(dict.fromkeys(("wall", "player", *placeable(self.model))))

    def blank_size(self) -> tuple[int, int]:
        cell, floor = cell_size(self.model), Layer(self.model, "Floor", ("floor",))
        if any(floor.written()):
            return floor.size()
        width, height = arena_size(self.model) or self.usual_size()
        return max(1, int(width // cell)), max(1, int(height // cell))

    def usual_size(self) -> tuple[float, float]:
        """The arena's, in pixels, if nothing in the level gives one."""
        return _USUAL.width, _USUAL.height

    def is_single(self, brush: str) -> bool:
        return brush in ("player", self.model.get(("player", "prefab")))

    def character(self, brush: str) -> str:
        make_exit_the_goal(self.model, brush)
        # The start is given once: on the map, or by the player's own key.
        for key in ("position", "cell") if self.is_single(brush) else ():
            if self.model.get(("player", key)) is not None:
                self.model.remove(("player", key))
        return super().character(brush)

    def write(self, rows: Rows) -> None:
        resized = (len(rows[0]), len(rows)) != self.size()
        super().write(rows)
        if resized and self.model.get(("size",)) is not None:
            self.model.remove(("size",))


class FloorLayer(LegendLayer):
    """It lies under the map. A character that stands for a stack of tiles is the brush "lower + upper"."""

    legend_path = ("floor_legend",)

    def __init__(self, map_layer: MapLayer) -> None:
        super().__init__(map_layer.model, "Floor", ("floor",))
        self._map = map_layer

    def brush_of(self, entry: object) -> str:
        return STACKED.join(map(str, entry)) if isinstance(entry, list) else super().brush_of(entry)

    def entry_for(self, brush: str) -> object:
        return brush.split(STACKED) if STACKED in brush else brush

    def brushes(self) -> Sequence[str]:
        tiles = (name for name, recipe in self.model.prefabs.items() if _is_tile(name, recipe))
        return _by_group(self.model, (*tiles, *self.legend().values()))

    def size(self) -> tuple[int, int]:
        columns, rows = map(max, super().size(), self._map.size())
        return columns, rows

    def blank_size(self) -> tuple[int, int]:
        return self._map.size()
