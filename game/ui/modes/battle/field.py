"""Draws the robots, in as much detail as the zoom allows."""

from collections.abc import Sequence

import numpy as np
from arcade import Texture
from numpy.typing import NDArray

from components import Health, Position, Shape, Team
from components.battle.army import Recruit
from components.battle.field import Battlefield
from components.battle.robot import Robot
from components.core.appearance import Sprite
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Camera
from game.ui.modes.battle.animation import RoundAnimation
from game.ui.modes.battle.army_colors import ArmyColors
from game.ui.theme import WHITE, faded
from systems import World
from systems.battle.board_state import starts_of_runs
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.storage.table import Floats, Ints, Mask

# The size of a cell on screen, in pixels, from which each detail is drawn.
PICTURES_FROM = 8
DETAILS_FROM = 11
_FULL_BARS_FROM = 23
_MOST_COUNTS = 200


class FieldRenderer:
    """Draws in the level's coordinates, so call it under the camera."""

    def __init__(
        self, world: World, context: Context, army_colors: ArmyColors, animation: RoundAnimation
    ) -> None:
        self._world, self._context, self._army_colors, self._animation = (
            world,
            context,
            army_colors,
            animation,
        )
        self._field = world.constant(Battlefield)

    def draw_robots(self, canvas: Canvas, camera: Camera, hidden: Sequence[str] = ()) -> None:
        robots, cell = robots_on_show(self._world, hidden), self._field.cell_size
        x, y = self._animation.places(robots)
        seen, pixels = in_sight(camera, x, y, robots), cell * camera.zoom
        robots, x, y = robots.where(seen), x[seen], y[seen]
        if not len(robots):
            return
        if pixels < PICTURES_FROM:
            self._draw_dots(canvas, robots, x, y, max(cell * 0.9, 2 / camera.zoom))
            return
        order, rank, count = self._queued(robots)
        # The rest of a queue peeps out from behind its first.
        robots, x, y = robots.where(order), x[order] + rank * cell * 0.07, y[order] - rank * cell * 0.07
        if pixels < _FULL_BARS_FROM and self._context.settings.marks:
            self._draw_dots(canvas, robots, x, y, cell * 0.7)
        else:
            self._draw_bodies(canvas, robots, x, y, small=pixels < _FULL_BARS_FROM)
        if pixels >= DETAILS_FROM:
            first = rank == 0
            self._draw_details(canvas, robots.where(first), x[first], y[first], count[first], camera.zoom)

    def _draw_dots(self, canvas: Canvas, robots: Crowd, x: Floats, y: Floats, size: float) -> None:
        armies = self._army_colors.places(robots[Team].name)
        colors = self._army_colors.colors()[armies]
        colors[:, :3] *= (0.55 + 0.45 * robots[Health].current / robots[Health].maximum)[:, None]
        if not self._context.settings.less_motion:
            hit = self._animation.hit[robots.ids]
            colors[hit] += (255 - colors[hit]) * 0.7 * (1 - self._animation.phase)
        if self._context.settings.marks:
            canvas.images(self._army_colors.marks(), x, y, size * 2, size * 2, which=armies, colors=colors)
        else:
            canvas.rects(x, y, size, size, colors)

    def _draw_bodies(self, canvas: Canvas, robots: Crowd, x: Floats, y: Floats, *, small: bool) -> None:
        animation, cell = self._animation, self._field.cell_size
        textures, which, tints = looks(robots, self._context)
        colors = self._army_colors.colors()[self._army_colors.places(robots[Team].name)] * tints / 255
        if not self._context.settings.less_motion:
            hit = animation.hit[robots.ids]
            colors[hit] += (255 - colors[hit]) * 0.8 * max(0.0, 1 - abs(animation.phase - 0.4) * 2.5)
        if small:
            # Small pictures are mostly outline, so a disc behind them carries the army's colour.
            canvas.circles(x, y, cell * 0.43, colors * (1, 1, 1, 0.75))
            colors[:, :3] += (255 - colors[:, :3]) * 0.3
        else:
            shadow = self._context.textures.get("shadow")
            canvas.images(shadow, x + cell * 0.05, y + cell * 0.1, cell * 1.4, cell * 1.4)
            guarding = animation.guarding[robots.ids]
            shields = colors[guarding] * (1, 1, 1, 0.45)
            canvas.circles(x[guarding], y[guarding], cell * 0.54, shields, border=cell * 0.05)
        width, height = extents(robots)
        angle = animation.facing[robots.ids]
        canvas.images(textures, x, y, width * 1.3, height * 1.3, which=which, colors=colors, angle=angle)

    def _draw_details(
        self, canvas: Canvas, robots: Crowd, x: Floats, y: Floats, count: Ints, zoom: float
    ) -> None:
        """For the first of each queue: its health, its army's mark, and how many stand there."""
        theme, cell = canvas.theme, self._field.cell_size
        share = np.minimum(robots[Health].current / robots[Health].maximum, 1)
        roomy = cell * zoom >= _FULL_BARS_FROM
        barred, thick = (share < 1) | roomy, max(cell * 0.08, 2 / zoom)
        left, bottom, filled = x[barred] - cell * 0.4, y[barred] + cell * 0.46, share[barred] * cell * 0.8
        colors = np.array([theme.danger, theme.warning, theme.good])[np.digitize(share[barred], (0.3, 0.6))]
        canvas.rects(x[barred], bottom, cell * 0.8 + 2 / zoom, thick + 2 / zoom, theme.sunken)
        canvas.rects(left + filled / 2, bottom, filled, thick, colors)
        if roomy:
            armies, size = self._army_colors.places(robots[Team].name), max(cell * 0.3, 9 / zoom)
            corner = x - cell * 0.33, y - cell * 0.33
            canvas.circles(*corner, size * 0.52, faded(theme.sunken, 0.9))
            canvas.images(self._army_colors.marks(), *corner, size, size, which=armies)
        stacks = np.flatnonzero(count > 1)
        stacks = stacks[np.argsort(-count[stacks], kind="stable")[:_MOST_COUNTS]]
        size = max(cell * 0.3, 8.5 / zoom)
        x, y, count = x[stacks] + cell * 0.3, y[stacks] - cell * 0.3, count[stacks]
        wide = size * (0.55 + 0.6 * np.floor(np.log10(count) + 1))
        canvas.rects(x, y, wide, size * 1.15, faded(theme.sunken, 0.88), radius=size * 0.5)
        for at_x, at_y, number in zip(x.tolist(), y.tolist(), count.tolist(), strict=True):
            canvas.text(str(number), at_x, at_y, size=size, color=WHITE, align="center", bold=True)

    def _queued(self, robots: Crowd) -> tuple[Ints, Ints, Ints]:
        """The first three robots of each cell, back to front: their rows, queue ranks and queue lengths."""
        size, position = self._field.cell_size, robots[Position]
        cells = (position.y // size * self._field.columns + position.x // size).astype(np.int64)
        queue = np.lexsort((robots[Robot].arrived, cells))
        starts = starts_of_runs(cells[queue])
        run = starts.cumsum() - 1
        rank, count = np.arange(len(queue)) - np.flatnonzero(starts)[run], np.bincount(run)[run]
        shown = np.flatnonzero(rank < 3)[::-1]
        return queue[shown], rank[shown], count[shown]


def robots_on_show(world: World, hidden: Sequence[str]) -> Crowd:
    """All but those that the `hidden` armies have bought."""
    robots = world.columns(Robot, Position, Health, Team)
    for army in hidden:
        robots = robots.where((robots[Team].name != text_code(army)) | ~robots.has(Recruit))
    return robots


def in_sight(camera: Camera, x: Floats, y: Floats, things: Crowd) -> Mask:
    seen, (width, height) = camera.seen, extents(things)
    inside: Mask = (abs(x - seen.cx) < seen.width / 2 + width) & (abs(y - seen.cy) < seen.height / 2 + height)
    return inside


def looks(things: Crowd, context: Context) -> tuple[list[Texture], Ints, NDArray[np.float32]]:
    """The textures in use, each one's index among them, and each one's own tint."""
    images, which = np.unique(things[Sprite].image, return_inverse=True)
    textures = [
        context.textures.get(things.text(code) or "robot", context.folder) for code in images.tolist()
    ]
    names, tinted = np.unique(things[Sprite].color, return_inverse=True)
    tints = [context.theme.color(things.text(code) or "white") for code in names.tolist()]
    return textures, which, np.array(tints, np.float32)[tinted]


def extents(things: Crowd) -> tuple[Floats, Floats]:
    shape, scale = things[Shape], things[Sprite].scale
    scale = np.where(scale > 0, scale, 1)
    return (shape.width + 2 * shape.radius) * scale, (shape.height + 2 * shape.radius) * scale
