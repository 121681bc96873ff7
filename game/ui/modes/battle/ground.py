"""Draws a battlefield's ground, water, walls and cover."""

from collections.abc import Callable
from operator import methodcaller

import numpy as np

from components import Position, Shape
from components.arena.combat import Solid
from components.arena.floor import Floor, Ground
from components.arena.roles import Arena
from components.battle.field import Battlefield
from components.battle.robot import Robot
from components.core.appearance import Sprite
from components.core.prefab import Prefabs, Recipe
from game.ui.arena.floor_tiles import FloorTiles
from game.ui.arena.scenery import draw_background
from game.ui.arena.sprite_table import JOINING
from game.ui.arena.wall_edges import wall_edges
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Camera, Rect
from game.ui.modes.battle.field import DETAILS_FROM, PICTURES_FROM, extents, in_sight, looks
from game.ui.theme import BLACK, faded, rgba
from systems import World
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.storage.table import Mask

# The size of a cell that the ground's pictures are made for.
_USUAL_CELL = 32
_WATER = Prefabs({"water": Recipe({Sprite: {"image": "water", "scale": 4}, Ground: {"bank": "#7d8794"}})})

_Draw = Callable[[Canvas], None]


class GroundRenderer:
    """Draws in the level's coordinates, so call it under the camera. Terrain must not change meanwhile."""

    def __init__(self, world: World, context: Context, background: str) -> None:
        self._world, self._context, self._background = world, context, background
        self._field = field = world.constant(Battlefield)
        things = self._things()
        water = things.where(_is_water(things))[Position]
        cells = np.zeros((field.rows, field.columns), np.int32)
        row, column = ((at // field.cell_size).astype(np.int64) for at in (water.y, water.x))
        inside = (row < field.rows) & (column < field.columns)
        cells[row[inside], column[inside]] = 1
        floor = Floor(field.cell_size, cells, ((), ("water",)))
        self._water = FloorTiles(floor, _WATER, context) if inside.any() else None
        # The calls that draw the terrain, and the camera that they were worked out for.
        self._terrain: tuple[Camera | None, list[_Draw]] = None, []

    def draw_floor(self, canvas: Canvas, camera: Camera, area: Rect, tick: int = 0) -> None:
        cell, hair, seen = self._field.cell_size, 1 / camera.zoom, area.within(camera.seen)
        scale = cell / _USUAL_CELL
        with canvas.moved(0, 0, scale):
            whole = Arena(area.width / scale, area.height / scale)
            draw_background(
                canvas, self._context, whole, self._background, Rect(*(each / scale for each in seen))
            )
        if self._water:
            with canvas.clip(area):
                self._water.draw(canvas, seen, tick)
        step = cell * next(
            every for every in (1, 10, 100, 1000) if every * cell * camera.zoom >= DETAILS_FROM
        )
        ink = faded(BLACK, 0.2)
        canvas.rects(
            np.arange(np.ceil(seen.x / step) * step, seen.right, step), seen.cy, hair, seen.height, ink
        )
        canvas.rects(
            seen.cx, np.arange(np.ceil(seen.y / step) * step, seen.bottom, step), seen.width, hair, ink
        )

    def draw_terrain(self, canvas: Canvas, camera: Camera) -> None:
        if self._terrain[0] != camera:
            self._terrain = camera, self._terrain_calls(camera)
        for draw in self._terrain[1]:
            draw(canvas)

    def _things(self) -> Crowd:
        return self._world.columns(Position, Shape, without=(Robot,))

    def _terrain_calls(self, camera: Camera) -> list[_Draw]:
        things, pixels = self._things(), self._field.cell_size * camera.zoom
        things = things.where(
            in_sight(camera, things[Position].x, things[Position].y, things) & ~_is_water(things)
        )
        if not len(things):
            return []
        x, y, (width, height), solid = (
            things[Position].x,
            things[Position].y,
            extents(things),
            things.has(Solid),
        )
        boxes = np.array([x, y, width, height])
        pictured = (things[Sprite].image != 0) & (pixels >= PICTURES_FROM / 2)
        plain = np.where(solid[:, None], self._context.theme.faint, rgba("#6b5d3f"))
        calls: list[_Draw] = [methodcaller("rects", *boxes[:, ~pictured], plain[~pictured])]
        if not pictured.any():
            return calls
        textures, which, tints = looks(things.where(pictured), self._context)
        tints[:, 3] = np.where(solid[pictured], 255, 190)
        calls.append(methodcaller("images", textures, *boxes[:, pictured], which=which, colors=tints))
        walls = np.isin(things[Sprite].image, [text_code(name) for name in JOINING]) & solid
        if pixels >= DETAILS_FROM and walls.any():
            shadows = boxes[:, walls] + np.array([[0.08], [0.16], [0], [0]]) * self._field.cell_size
            calls.insert(0, methodcaller("rects", *shadows, faded(BLACK, 0.3)))
            edges = wall_edges(boxes[:, walls], tints[walls[pictured]].astype(float), 1 / camera.zoom)
            calls.append(methodcaller("rects", *edges))
        return calls


def _is_water(things: Crowd) -> Mask:
    water: Mask = things[Sprite].image == text_code("water")
    return water
