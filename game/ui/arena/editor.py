"""`ArenaCanvas`: the editor's canvas for an arena, with its map, its floor, and its things and areas."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

import assets
from components import Shape
from components.arena.combat import Solid
from components.arena.roles import Arena, Pickup
from components.core.appearance import Sprite
from components.core.prefab import Prefabs, Recipe
from game.arena.floor import floor_of
from game.arena.layers import STACKED, FloorLayer, MapLayer, arena_size, cell_size, placeable
from game.arena.level import ArenaLevel
from game.arena.things import Arranger, Thing, things
from game.editor.grid import Cell
from game.editor.layers import Layer
from game.editor.model import EditorModel
from game.editor.painting import Stroke
from game.level import KeyPath
from game.ui.app import App
from game.ui.arena.entities import BODY_SIZE, PICKUP_SIZE
from game.ui.arena.floor_tiles import FloorTiles
from game.ui.arena.scenery import draw_background
from game.ui.arena.sprite_table import JOINING
from game.ui.arena.wall_edges import draw_wall_edges
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.editor.canvas import Tool
from game.ui.editor.grid_canvas import ERASER, LEAST_DETAIL_PIXELS, SELECT, GridCanvas, Look
from game.ui.layout import Point, Rect
from game.ui.theme import faded, rgba
from systems.arena.factory import default_shape
from systems.core.storage.table import Floats

THINGS = "Things"
_PLACE = Tool("place", "B", "Click to put one down.")
_ARRANGING = (_PLACE, Tool("area", "R", "Drag out a named area."), ERASER, SELECT)


class ArenaCanvas(GridCanvas):
    """It draws from the document with the view's own parts: making a game for each stroke is too slow."""

    def __init__(self, app: App, model: EditorModel) -> None:
        map_layer = MapLayer(model)
        super().__init__(app, model, [map_layer, FloorLayer(map_layer)])
        self.arranger = Arranger(model, lambda: self.cell_at(self.bounds()[2:]))
        # The floor, after what it was made from.
        self._floor: tuple[object, FloorTiles] | None = None
        self._folder = model.document.path.parent
        self._context = Context(
            mode="",
            settings=app.settings,
            theme=app.theme("green"),
            textures=app.textures,
            folder=self._folder,
        )

    def cell_size(self) -> float:
        return cell_size(self.model)

    def bounds(self) -> Rect:
        drawn, (width, height) = super().bounds(), arena_size(self.model) or (0, 0)
        return Rect(0, 0, max(width, drawn.width), max(height, drawn.height))

    # Showing

    def look(self, layer: Layer, brush: str) -> Look | None:
        if isinstance(layer, FloorLayer):
            return self._tile_look(brush)
        if brush == "player":
            brush = self.model.get(("player", "prefab"), brush)
        if (recipe := self.model.prefabs.get(brush)) is None:
            return None
        kinds, cell = recipe.parts, self.cell_size()
        sprite = _sprite(recipe)
        shape = recipe.build_one(Shape, lambda: 0.5) if Shape in kinds else default_shape(kinds, cell)
        scale = sprite.scale
        if shape.radius and assets.is_built_in(sprite.image) and Solid not in kinds:
            scale *= PICKUP_SIZE if Pickup in kinds else BODY_SIZE
        width, height = (
            max(2 * shape.radius + side, 1) * scale / cell for side in (shape.width, shape.height)
        )
        return self._picture(recipe)._replace(width=width, height=height)

    def _tile_look(self, brush: str) -> Look | None:
        look = None
        for name in brush.split(STACKED):
            if (recipe := self.model.prefabs.get(name)) is None:
                return None
            look = self._picture(recipe)._replace(under=look)
        return look

    def _picture(self, recipe: Recipe) -> Look:
        sprite = _sprite(recipe)
        textures, color = self.app.textures, rgba(sprite.color)
        if sprite.image and sprite.region:
            return Look(textures.regions(sprite.image, self._folder, sprite.region)[0], color)
        return Look(textures.get(sprite.image, self._folder) if sprite.image else None, color)

    def draw_layer(self, canvas: Canvas, layer: Layer, seen: Rect) -> None:
        if not isinstance(layer, FloorLayer):
            super().draw_layer(canvas, layer, seen)
            return
        prefabs = self.model.prefabs
        stacks = {character: tuple(brush.split(STACKED)) for character, brush in layer.legend().items()}
        known = {key: stack for key, stack in stacks.items() if len(key) == 1 and prefabs.keys() >= {*stack}}
        if known and layer.written():
            drawn = layer.rows(), known, self.cell_size()
            if self._floor is None or self._floor[0] != (drawn, prefabs):
                self._floor = (drawn, prefabs), FloorTiles(floor_of(*drawn), Prefabs(prefabs), self._context)
            self._floor[1].draw(canvas, seen, 0)

    def draw_cells(self, canvas: Canvas, layer: Layer, brush: str, x: Floats, y: Floats) -> None:
        super().draw_cells(canvas, layer, brush, x, y)
        look, cell = self.look(layer, brush), self.cell_size()
        fills_its_cell = (
            look and look.width == look.height == 1 and cell / canvas.pixel >= LEAST_DETAIL_PIXELS
        )
        if look and fills_its_cell and _sprite(self.model.prefabs[brush]).image in JOINING:
            sides = np.full(len(x), cell)
            draw_wall_edges(
                canvas, np.array([x, y, sides, sides]), np.tile(np.array(look.color, float), (len(x), 1))
            )

    def draw_backdrop(self, canvas: Canvas, seen: Rect) -> None:
        whole, level = self.bounds(), self.model.level
        background = level.staged()[1].background if isinstance(level, ArenaLevel) else "floor_grass"
        draw_background(canvas, self._context, Arena(whole.width, whole.height), background, seen)

    def draw_above(self, canvas: Canvas, seen: Rect) -> None:
        with canvas.opacity(1 if self.layer == THINGS else 0.7):
            for thing in things(self.model):
                if all(self.rect_of(thing.extent).within(seen)[2:]):
                    self._draw_thing(canvas, thing)
        for thing in self.arranger.selection if self.layer == THINGS else ():
            self.draw_selection(canvas, rect := self.rect_of(thing.extent))
            if thing.is_area:
                self.draw_handle(canvas, rect.right - 7 * canvas.pixel, rect.bottom - 7 * canvas.pixel)
        if self.arranger.band:
            self.draw_selection(canvas, self.rect_of(self.arranger.band))

    def _draw_thing(self, canvas: Canvas, thing: Thing) -> None:
        theme, rect, pixel = canvas.theme, self.rect_of(thing.extent), canvas.pixel
        if not thing.is_area:
            look = self.look(self.main, thing.prefab) or Look(None, theme.muted, 0.6, 0.6)
            look.draw(canvas, rect.cx, rect.cy, self.cell_size())
            if self.layer == THINGS:
                canvas.rect(rect, theme.color("cyan"), radius=4 * pixel, border=pixel)
            return
        color = theme.color("orange" if thing.prefab else "cyan")
        canvas.rect(rect, faded(color, 0.16))
        canvas.rect(rect, color, border=1.5 * pixel)
        name, size = self._name(thing), theme.caption * pixel
        tab = Rect(rect.x, rect.y, canvas.measure(name, size, bold=True) + size, size * 1.5).within(rect)
        canvas.rect(tab, color)
        canvas.text(
            name, tab.cx, tab.cy, size=size, color=theme.ink, bold=True, align="center", width=tab.width
        )

    @staticmethod
    def _name(thing: Thing) -> str:
        match thing.path:
            case ("stages", int(number), *_):
                return f"{thing.prefab}, stage {number + 1}"
            case ("triggers", int(number), *_):
                return f"{thing.prefab}, trigger {number + 1}"
        return thing.prefab or str(thing.path[-1])

    def place_of(self, path: KeyPath) -> Rect | None:
        thing = next((each for each in things(self.model) if path[: len(each.path)] == each.path), None)
        return self.rect_of(thing.extent) if thing else super().place_of(path)

    def describe(self, point: Point) -> str:
        thing = self.arranger.at(self.cell_at(point)) if self.layer == THINGS else None
        return super().describe(point) + (f"   {self._name(thing)}" if thing else "")

    # The layer of things. The other two are `GridCanvas`'s.

    def layers(self) -> Sequence[str]:
        return [THINGS, *super().layers()]

    def tools(self) -> Sequence[Tool]:
        return _ARRANGING if self.layer == THINGS else super().tools()

    def paints(self) -> bool:
        return self.tool == _PLACE.name or super().paints()

    def brushes(self) -> Sequence[str]:
        return placeable(self.model) if self.layer == THINGS else super().brushes()

    def brush(self) -> str:
        return self.arranger.brush if self.layer == THINGS else super().brush()

    def choose_brush(self, brush: str) -> None:
        if self.layer == THINGS:
            self.arranger.brush, self.tool = brush, _PLACE.name
        super().choose_brush(brush)

    def stroke(self, start: Cell, *, erase: bool) -> Stroke:
        if self.layer != THINGS:
            return super().stroke(start, erase=erase)
        stroke: Stroke = getattr(self.arranger, ERASER.name if erase else self.tool)(start, self.brush())
        return stroke

    def release(self) -> None:
        self.arranger.band = None

    def select_all(self) -> None:
        super().select_all()
        if self.layer == THINGS:
            self.arranger.select_all()

    def deselect(self) -> bool:
        selected = self.layer == THINGS and bool(self.arranger.selection)
        self.arranger.choose([])
        return super().deselect() or selected

    def delete(self) -> None:
        self.arranger.delete() if self.layer == THINGS else super().delete()

    def copy(self) -> dict[str, Any] | None:
        return self.arranger.copy() if self.layer == THINGS else super().copy()

    def paste(self, copied: dict[str, Any], point: Point) -> None:
        if copied["layer"] != THINGS:
            super().paste(copied, point)
            return
        self.arranger.paste(copied, self.cell_at(point))
        self.layer, self.tool = THINGS, SELECT.name


def _sprite(recipe: Recipe) -> Sprite:
    """A random number takes the middle of its range."""
    sprite: Sprite = recipe.build_one(Sprite, lambda: 0.5) if Sprite in recipe.parts else Sprite()
    return sprite
