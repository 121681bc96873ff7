"""Draws an arena's background and walls."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from arcade import Texture
from PIL import ImageStat

import assets
from components import Health, Position, Shape
from components.arena.combat import Solid
from components.arena.roles import Arena
from components.core.appearance import Sprite
from game.ui.arena.entities import draw_bare_shapes, draw_health_bars
from game.ui.arena.sprite_table import SpriteTable
from game.ui.arena.wall_edges import draw_wall_edges
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Rect
from game.ui.theme import BLACK, WHITE, Color, faded, rgba
from systems import World
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints
from systems.geometry.broad_phase import ranges

NOTHING_FLASHING: Ints = np.zeros(0, np.int64)
_FLOOR_TILE = 256
# By day a floor is raised toward this mean brightness, by at most this factor, in this colour.
_SUNLIT, _MOST_GAIN, _SUNLIGHT = 205, 2.8, (1.08, 1.03, 0.9)
_MOST_TILES_A_SIDE = 48


def draw_background(
    canvas: Canvas, context: Context, arena: Arena, background: str, seen: Rect, daylight: float = 0.0
) -> None:
    """`background` is a colour, or an image to tile, which `daylight` from 0 to 1 brightens."""
    whole = Rect(0, 0, arena.width, arena.height)
    area = whole.within(seen.inset(-16))
    if not _is_image(background):
        canvas.rect(area, rgba(background))
        return
    texture = context.textures.get(background, context.folder)
    own = not assets.is_built_in(background)
    width, height = map(float, texture.size if own else (_FLOOR_TILE, _FLOOR_TILE))
    growth = max(1.0, seen.width / width / _MOST_TILES_A_SIDE, seen.height / height / _MOST_TILES_A_SIDE)
    width, height = width * growth, height * growth
    columns = np.arange(math.floor(area.x / width), math.ceil(area.right / width))
    rows = np.arange(math.floor(area.y / height), math.ceil(area.bottom / height))
    x, y = np.meshgrid((columns + 0.5) * width, (rows + 0.5) * height)
    with canvas.clip(whole):
        canvas.images(texture, x.ravel(), y.ravel(), width, height, colors=_lit(texture, daylight))


def _lit(texture: Texture, daylight: float) -> Color:
    """A tint above white, which multiplies the picture and so keeps its contrast."""
    if not daylight:
        return WHITE
    gain = min(max(_SUNLIT / max(_brightness(texture), 1), 1), _MOST_GAIN)
    red, green, blue = (round(255 * (1 + (gain * share - 1) * daylight)) for share in _SUNLIGHT)
    return red, green, blue, 255


@lru_cache(maxsize=8)
def _brightness(texture: Texture) -> float:
    return ImageStat.Stat(texture.image.convert("L")).mean[0]


@lru_cache(maxsize=64)
def _is_image(background: str) -> bool:
    return "." in background or (assets.IMAGES / f"{background}.png").is_file()


def walls_by_order(world: World, apart: tuple[type, ...] = ()) -> Iterator[tuple[float, Crowd]]:
    """Each `order` that a sprite has, lowest first, with the walls that have it."""
    walls, orders = world.columns(Solid, Position, Shape, without=apart), world.columns(Sprite)[Sprite].order
    for order in sorted({0.0, *orders[orders != 0].tolist()}):
        yield order, walls.where(walls[Sprite].order == order)


def draw_walls(
    canvas: Canvas,
    walls: Crowd,
    sprite_table: SpriteTable,
    cell: float,
    seen: Rect,
    flashing: Ints,
    tick: int,
    *,
    trimmed: bool = True,
) -> None:
    """Without `trimmed` they have no shadows or edges, which are costly and do not show from afar."""
    if not len(walls):
        return
    width, height = _sizes(walls)
    inside = np.abs(walls[Position].x - seen.cx) < seen.width / 2 + width + cell
    walls = walls.where(inside & (np.abs(walls[Position].y - seen.cy) < seen.height / 2 + height + cell))
    if not len(walls):
        return
    x, y, (width, height) = walls[Position].x, walls[Position].y, _sizes(walls)
    drop = np.where(walls[Solid].low > 0, 2, 6)
    if trimmed and (walls[Sprite].order >= 0).all():
        canvas.rects(x + drop / 2, y + drop, width, height, faded(BLACK, 0.3), radius=walls[Shape].radius)
    sprites = sprite_table.look_up(walls)
    if (bare := sprites.frames == 0).any():
        draw_bare_shapes(canvas, walls.where(bare), x[bare], y[bare], sprites.tint[bare])
    colors, scale = sprites.tint, walls[Sprite].scale
    colors[:, 3] *= ~bare
    # A long wall repeats its picture, a cell at a time, instead of stretching it.
    tiled = (walls[Shape].radius == 0) & (sprites.built_in > 0) & (sprites.whole == 0)
    across, down = (
        np.clip(np.rint(size / cell) * tiled, 1, _MOST_TILES_A_SIDE).astype(np.int64)
        for size in (width, height)
    )
    wall, tile = ranges(np.zeros(len(walls), np.int64), across * down)
    tile_width, tile_height = (width / across)[wall], (height / down)[wall]
    tile_x = (x - width / 2)[wall] + (tile % across[wall] + 0.5) * tile_width
    tile_y = (y - height / 2)[wall] + (tile // across[wall] + 0.5) * tile_height
    sides = np.where(sprites.whole[wall] > 0, np.maximum(tile_width, tile_height), [tile_width, tile_height])
    size = sides[0] * (scale * sprites.across)[wall], sides[1] * (scale * sprites.down)[wall]
    canvas.images(
        sprite_table.textures, tile_x, tile_y, *size, angle=walls[Sprite].angle[wall], colors=colors[wall],
        which=sprites.frame_at(tick, walls[Sprite].fps)[wall], sharp=walls[Sprite].sharp[wall] > 0,
        tiles=True,
    )  # fmt: skip
    joins = ((sprites.joins > 0) & tiled & (scale == 1) & (walls[Sprite].angle == 0))[wall]
    if trimmed and joins.any():
        tiles = np.array([tile_x, tile_y, tile_width, tile_height])[:, joins]
        draw_wall_edges(canvas, tiles, colors[wall[joins]])
    lit = np.isin(walls.ids, flashing)
    canvas.rects(
        x[lit], y[lit], width[lit], height[lit], (255, 255, 255, 110), radius=walls[Shape].radius[lit]
    )
    breakable = walls.has(Health)
    draw_health_bars(canvas, walls.where(breakable), x[breakable], y[breakable], width[breakable] * 0.35)


def _sizes(walls: Crowd) -> tuple[Floats, Floats]:
    shape = walls[Shape]
    return 2 * shape.radius + shape.width, 2 * shape.radius + shape.height
