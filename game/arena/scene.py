"""`ArenaScene`: an arena's map and things as entities, for the editor to draw as they are in play."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any

from components.arena.player import Player
from components.arena.roles import Arena
from components.core.body import Point
from components.core.prefab import Recipe
from game.arena.layers import cell_size
from game.arena.things import things
from game.editor.arranging import Thing
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.editor.scene import Alike, Scene, centres
from game.level import KeyPath
from systems.arena.factory import prepare
from systems.core.storage.table import Floats

_PLAYER = ("player",)


class ArenaScene(Scene):
    def __init__(self, model: EditorModel) -> None:
        super().__init__()
        self._model = model
        # The centres of what names no prefab.
        self.unknown: list[tuple[Floats | float, Floats | float]] = []
        self._followed: object = None
        # What the loader made of things' own components, by how they are written.
        self._recipes: dict[str, Recipe] = {}
        self._learnt_from: object = None

    def follow(self, map_layer: Layer, placed: Sequence[Thing], start: Point, *, with_map: bool) -> bool:
        """`start` is the player's if the level gives none. Returns whether anything may have changed."""
        model, cell = self._model, cell_size(self._model)
        inputs = model.version, model.checks, placed, start, with_map
        if inputs == self._followed:
            return False
        self._followed, self.unknown = inputs, []
        self._learn_recipes()
        self.world.provide(Arena(cell_size=cell))
        groups: dict[Hashable, Alike] = {}

        def add(key: Hashable, prefab: str, path: KeyPath, x: Floats | float, y: Floats | float) -> None:
            prefab = model.get((*path, "prefab"), prefab) if path else prefab
            recipe = (path and self._recipes.get(self._written(path))) or model.prefabs.get(prefab)
            if recipe:
                parts = partial(self._parts, prefab, recipe, path == _PLAYER)
                groups[key] = Alike((recipe, cell), parts, x, y)
            else:
                self.unknown.append((x, y))

        legend, has_start = map_layer.legend(), any(thing.path == _PLAYER for thing in things(model))
        for character, x, y in centres(map_layer.rows()) if with_map else ():
            starts = map_layer.is_single(prefab := legend.get(character, ""))
            has_start |= starts
            add(character, prefab, _PLAYER if starts else (), x * cell, y * cell)
        if with_map and not has_start:
            add(_PLAYER, "player", _PLAYER, *start)
        for thing in placed:
            if not (thing.is_area or thing.size):
                left, top, *_ = thing.extent
                add(thing.path, thing.prefab, thing.path, (left + 0.5) * cell, (top + 0.5) * cell)
        self.show(groups)
        return True

    def _parts(self, prefab: str, recipe: Recipe, is_player: bool) -> list[object]:
        return list(prepare(self.world, prefab, *[Player()] * is_player, recipe=recipe).values())

    def _written(self, path: KeyPath) -> str:
        """A thing less its place, so that it keeps its looks while it is dragged."""
        return repr(
            [item for item in self._model.get(path, {}).items() if item[0] not in ("cell", "position")]
        )

    def _learn_recipes(self) -> None:
        model = self._model
        if model.level is self._learnt_from or not model.checked or model.errors:
            return
        self._learnt_from, self._recipes = model.level, {}
        for path in (_PLAYER, *(thing.path for thing in things(model) if thing.prefab)):
            part: Any = model.level
            for step in path:
                # An option's patch may have shortened a list.
                part = (
                    next(iter((part or ())[step:]), None)
                    if isinstance(step, int)
                    else getattr(part, step, None)
                )
            if part:
                self._recipes[self._written(path)] = part.recipe
