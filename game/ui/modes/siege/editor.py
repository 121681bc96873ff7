"""`SiegeCanvas`: an arena's canvas with one more layer, the building ground."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from components.arena.roles import Arena
from components.core.prefab import Prefabs
from components.siege.play import Core
from components.siege.rules import LARGEST_GROUND, Masonry, Tray
from components.well.well import Settled
from game.arena.layers import ENEMIES, FloorLayer, group_of
from game.editor.arranging import Thing
from game.editor.grid import Box
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.level import KeyPath
from game.modes.siege.editing import GroundLayer, SiegeMapLayer
from game.modes.siege.parts import middle_of_edge
from game.modes.siege.setup import lay_ground
from game.ui.app import App
from game.ui.arena.editor import ArenaCanvas
from game.ui.arena.entities import EntityRenderer
from game.ui.arena.scenery import NOTHING_FLASHING
from game.ui.canvas import Canvas
from game.ui.editor.canvas import Drag, Tool
from game.ui.editor.grid_canvas import Look
from game.ui.layout import Point, Rect
from game.ui.modes.siege import ground
from systems import World
from systems.arena.navigation.placement import nearest_open_place
from systems.siege.survey import survey_of

MOVE = Tool("move", "M", "Drag the whole ground.")
_PLAYER_RADIUS = 14
_APART = (Settled, Core)


class SiegeCanvas(ArenaCanvas):
    stage_word = "Night"

    def __init__(self, app: App, model: EditorModel) -> None:
        self.ground = GroundLayer(model, lambda: self.cell_at(self.arena_rect()[2:]))
        super().__init__(app, model)
        # The ground as play lays it, after what it was made from.
        self._laid: tuple[object, World, EntityRenderer] | None = None
        self.choose_layer(self.ground.title)

    def make_layers(self, model: EditorModel) -> Sequence[Layer]:
        return [map_layer := SiegeMapLayer(model), FloorLayer(map_layer), self.ground]

    def close(self) -> None:
        if self._laid:
            self._laid[1].close()
        super().close()

    def layers(self) -> Sequence[str]:
        *others, last = super().layers()
        return [last, *others]

    def _prefab_of(self, brush: str) -> str:
        """The prefab that a brush of the ground stands for."""
        path, usual = {"core": (("core",), "core"), "wall": (("masonry", "wall"), Masonry().wall)}.get(
            brush, ((), "wall")
        )
        return name if path and (name := self.model.get(path, usual)) in self.model.prefabs else usual

    # Showing

    def look(self, layer: Layer, brush: str) -> Look | None:
        return super().look(layer, self._prefab_of(brush) if layer is self.ground else brush)

    def group_of(self, brush: str) -> str:
        return "" if self.layer == self.ground.title else super().group_of(brush)

    def draw_on_floor(self, canvas: Canvas, seen: Rect) -> None:
        if self.ground.title in self.hidden or not self.model.prefabs:
            return
        world, entities = self._lay()
        ground.draw_ground(canvas, survey_of(world), 0.5)
        ground.draw_core_glow(canvas, self.context, world, 0.3)
        self.draw_standing(canvas, seen, world, entities, _APART)
        ground.draw_walls(canvas, self.context, world, NOTHING_FLASHING)
        ground.draw_cores(canvas, self.context, world, NOTHING_FLASHING)

    def usual_start(self) -> Point:
        """Beside the core, where that is in the middle."""
        x, y = super().usual_start()
        return nearest_open_place(self._lay()[0], x, y, _PLAYER_RADIUS) if self.model.prefabs else (x, y)

    def _lay(self) -> tuple[World, EntityRenderer]:
        rows = [row[:LARGEST_GROUND] for row in self.ground.rows()[:LARGEST_GROUND]]
        arena = Arena(*self.arena_rect()[2:], self.cell_size())
        corner, core, wall = self.ground.origin(), self._prefab_of("core"), self._prefab_of("wall")
        inputs = rows, arena, corner, core, wall, self.model.checks
        if self._laid is None or self._laid[0] != inputs:
            if self._laid:
                self._laid[1].close()
            world = World()
            world.provide(arena, Prefabs(self.model.prefabs), Masonry(wall=wall), Tray((), {}))
            lay_ground(world, rows, corner, core)
            self._laid = inputs, world, EntityRenderer(world, self.context, _APART)
        return self._laid[1:]

    def scattering(self, thing: Thing) -> tuple[str, Rect | None]:
        if side := self.model.get((*thing.path, "side"), ""):
            return f"from the {side}", Rect(
                *middle_of_edge(side, Arena(*self.arena_rect()[2:], self.cell_size()))
            )
        words, area = super().scattering(thing)
        hostile = thing.path[0] == "stages" and group_of(self.model, thing.prefab) == ENEMIES
        return ("at the edges", self.arena_rect()) if hostile and words == "anywhere" else (words, area)

    def place_of(self, path: KeyPath) -> Rect | None:
        return super().place_of(("ground",) if path[:1] == ("ground_at",) else path)

    # Editing

    def tools(self) -> Sequence[Tool]:
        return (*super().tools(), MOVE) if self.layer == self.ground.title else super().tools()

    def press(self, point: Point, *, erase: bool) -> Drag | None:
        if self.tool != MOVE.name or erase:
            return super().press(point, erase=erase)
        move = self.ground.mover(self.cell_at(point))
        return lambda point: move(self.cell_at(point))

    def resizers(self) -> list[Callable[[Box], None]]:
        return [*super().resizers(), self.ground.follower()]
