"""Draws an arena's pickups, bodies and bullets, in batched calls."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
from arcade import Texture
from numpy.typing import NDArray

from components import Health, Shape, Team, Velocity
from components.arena.behaviour import Fuse
from components.arena.combat import Bullet
from components.arena.player import Player, Safety
from components.arena.roles import Caption, Enemy, Expires, Pickup
from components.core.appearance import Sprite
from components.time import TICKS_PER_SECOND
from game.ui.arena.interpolation import Interpolation
from game.ui.arena.sprite_table import SpriteRows, SpriteTable
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.layout import Rect
from game.ui.theme import BLACK, faded
from systems import World
from systems.core.storage.crowd import Crowd
from systems.core.storage.layout import text_code
from systems.core.storage.table import Floats, Ints, Mask
from systems.geometry.vectors import body_radii

# Built-in images have arms, halos and tails, so they are drawn this much larger than the hit shape.
BODY_SIZE, PICKUP_SIZE, _BULLET_SIZE = 1.55, 1.25, 3.0
_POP_TICKS = 10
_BLINK_SECONDS = 3
# In a thicker crowd than this, shadows and health bars cost much and show little.
_MOST_WITH_DETAIL = 300
# The opacity of a hit's flash, and the most health that an enemy may have to get all of it.
_FLASH, _FAINTEST_FLASH, _FRAIL = 215.0, 45.0, 40.0
# The order of drawing, above pickups. The last two are the foreground.
_BODY, _PLAYER, _SHOT, _PLAYER_IN_FRONT, _ENEMY_SHOT = range(1, 6)
_LOOKS_COUNT = 61
# Factors for size, brightness, rate of step and mirroring. An enemy's id picks a column; the first is plain.
_LOOKS = np.hstack(
    [
        np.ones((4, 1)),
        np.random.default_rng(0).uniform((0.88, 0.72, 0.65, -1), (1.14, 1, 1.4, 1), (_LOOKS_COUNT, 4)).T,
    ]
)
_LOOKS[3] = np.sign(_LOOKS[3])


@dataclass(slots=True)
class Foreground:
    """Collects the player and the enemies' shots in a frame, to be drawn over particles and banners."""

    team: str
    # A player under something of a higher `order`, such as a branch, stays under it.
    roofed: bool
    draws: list[Callable[[Canvas], None]] = field(default_factory=list)


class EntityRenderer:
    """Draws everything but walls. `flashing` holds the ids of entities that were just hit."""

    def __init__(self, world: World, context: Context, apart: tuple[type, ...] = ()) -> None:
        self._world, self._context = world, context
        self.interpolation = Interpolation(world, apart)
        self.sprite_table = SpriteTable(world, context)

    def draw(
        self, canvas: Canvas, seen: Rect, fraction: float, flashing: Ints, height: float,
        foreground: Foreground | None = None,
    ) -> None:  # fmt: skip
        """Draws those whose sprites have the `order` given as `height`. Some are left to the `foreground`."""
        everyone = self.interpolation.follow()
        x, y = self.interpolation.places(fraction)
        radius = body_radii(everyone)
        reach = radius * 2 * np.maximum(everyone[Sprite].scale, 1)
        inside = (np.abs(x - seen.cx) < seen.width / 2 + reach) & (
            np.abs(y - seen.cy) < seen.height / 2 + reach
        )
        layer = _layers(everyone, foreground)
        order = np.argsort(layer, kind="stable")
        order = order[(inside & (everyone[Sprite].order == height)).take(order)]
        crowd, x, y, radius = everyone.where(order), x.take(order), y.take(order), radius.take(order)
        if not len(crowd):
            return
        sprites = self.sprite_table.look_up(crowd)
        detailed = len(crowd) <= _MOST_WITH_DETAIL
        if detailed and height >= 0:
            self._draw_shadows(canvas, crowd, x, y, radius)
        angles, ages = (
            self.interpolation.angles().take(order),
            self.interpolation.ages().take(order) + fraction,
        )
        pictures = self._pictures(crowd, sprites, (x, y), angles, ages, flashing)
        front, shots = layer.take(order).searchsorted((_PLAYER_IN_FRONT, _ENEMY_SHOT)).tolist()
        pictures.draw(canvas, slice(front))
        barred = crowd.has(Health) & ~crowd.has(Player) & (detailed | crowd.has(Caption))
        draw_health_bars(
            canvas, crowd.where(barred), x[barred], (y - radius * 1.3 - 6)[barred], radius[barred]
        )
        if foreground and shots < len(crowd):
            foreground.draws.append(partial(_draw_halos, x[shots:], y[shots:], radius[shots:]))
        if foreground and front < len(crowd):
            foreground.draws.append(partial(pictures.draw, rows=slice(front, None)))

    def _draw_shadows(self, canvas: Canvas, crowd: Crowd, x: Floats, y: Floats, radius: Floats) -> None:
        standing = ~crowd.has(Bullet)
        size, shadow = radius[standing] * 3.2, self._context.textures.get("shadow")
        canvas.images(shadow, x[standing] + 2, y[standing] + 4, size, size, colors=(255, 255, 255, 190))

    def _pictures(
        self, crowd: Crowd, sprites: SpriteRows, at: tuple[Floats, Floats], angles: Floats, ages: Floats,
        flashing: Ints,
    ) -> "_Pictures":  # fmt: skip
        pickups, bullets, shape = crowd.has(Pickup), crowd.has(Bullet), crowd[Shape]
        tick, calm, fps = self._world.tick, self._context.settings.less_motion, crowd[Sprite].fps
        styled = sprites.built_in * shape.radius > 0
        # A designer's own pictures, and bosses, are drawn exactly as they are.
        varied = styled & crowd.has(Enemy) & crowd.has(Velocity) & ~crowd.has(Caption)
        build, shade, gait, mirror = _LOOKS.take((crowd.ids % _LOOKS_COUNT + 1) * varied, axis=1)
        size = np.where(bullets, _BULLET_SIZE, np.where(pickups, PICKUP_SIZE, BODY_SIZE))
        size = np.where(styled, size, 1.0) * crowd[Sprite].scale * build
        size *= np.minimum(ages / _POP_TICKS + bullets, 1.0)
        if not calm:
            size[pickups] *= 1 + 0.07 * np.sin(tick / 12 + crowd.ids[pickups])
        width = (2 * shape.radius + shape.width) * size * sprites.across
        height = (2 * shape.radius * sprites.aspect + shape.height) * size * sprites.down * mirror
        angles = angles * (~pickups & (shape.radius > 0)) + crowd[Sprite].angle
        velocity = crowd[Velocity]
        resting = (velocity.x == 0) & (velocity.y == 0) & crowd.has(Velocity) & ~pickups
        which = sprites.frame_at(tick * np.where(fps > 0, 1, gait), fps, crowd.ids, resting)
        colors = sprites.tint
        colors[:, :3] *= shade[:, None]
        colors[:, 3] *= self._opacity(crowd)
        flash = self._flash(crowd, flashing) * (0.5 if calm else 1)
        return _Pictures(
            crowd, self.sprite_table.textures, sprites, *at, width, height, angles, colors, which,
            crowd[Sprite].sharp > 0, flash,
        )  # fmt: skip

    def _opacity(self, crowd: Crowd) -> Floats:
        """Entities that are about to expire fade or blink, and invulnerable ones are translucent."""
        opacity, tick = np.ones(len(crowd)), self._world.tick
        blink = 0.55 if self._context.settings.less_motion else 0.35 + 0.65 * (tick // 10 % 2)
        if (expiring := crowd.has(Expires)).any():
            brief = crowd.where(expiring)
            left = brief[Expires].seconds - brief[Expires].age_ticks / TICKS_PER_SECOND
            fading = np.clip(left / 0.15, 0.2, 1)
            opacity[expiring] = np.where(brief.has(Bullet), fading, np.where(left < _BLINK_SECONDS, blink, 1))
        for entity, (safety,) in self._world.query(Safety):
            if safety.left_ticks:
                opacity[crowd.ids == entity] = max(blink, 0.55)
        return opacity

    def _flash(self, crowd: Crowd, flashing: Ints) -> Floats:
        """The opacity of the white over each. A tough enemy is hit without pause, so it flashes faintly."""
        flash: Floats = np.where(crowd[Fuse].age_ticks % 12 > 6, _FLASH, 0.0)
        if len(flashing):
            hit = np.isin(crowd.ids, flashing, kind="table")
            health = (crowd[Health].maximum * crowd.has(Enemy))[hit]
            flash[hit] = np.maximum(_FLASH * _FRAIL / np.maximum(health, _FRAIL), _FAINTEST_FLASH)
        return flash


class _Pictures(NamedTuple):
    """How each entity of a crowd is drawn."""

    crowd: Crowd
    textures: list[Texture]
    sprites: SpriteRows
    x: Floats
    y: Floats
    width: Floats
    height: Floats
    angle: Floats
    colors: Floats
    which: Ints
    sharp: Mask
    flash: Floats

    def draw(self, canvas: Canvas, rows: slice) -> None:
        start, pictured = rows.start or 0, self.sprites.frames[rows] > 0
        shown: slice | Ints = rows
        if not pictured.all():
            bare, shown = (~pictured).nonzero()[0] + start, pictured.nonzero()[0] + start
            draw_bare_shapes(canvas, self.crowd.where(bare), self.x[bare], self.y[bare], self.colors[bare])
        self._draw_images(canvas, shown, self.colors[shown], self.which[shown])
        if len(lit := (self.flash[rows] * pictured).nonzero()[0] + start):
            white = np.full((len(lit), 4), 255.0)
            white[:, 3] = self.flash[lit]
            self._draw_images(canvas, lit, white, self.sprites.silhouette[lit])

    def _draw_images(self, canvas: Canvas, rows: slice | Ints, colors: Floats, which: Ints) -> None:
        canvas.images(
            self.textures, self.x[rows], self.y[rows], self.width[rows], self.height[rows],
            angle=self.angle[rows], colors=colors, which=which, sharp=self.sharp[rows],
        )  # fmt: skip


def _layers(crowd: Crowd, foreground: Foreground | None) -> NDArray[np.uint8]:
    """Each entity's place in the order of drawing."""
    bullets, layer = crowd.has(Bullet), ~crowd.has(Pickup) * np.uint8(_BODY)
    layer[bullets] = _SHOT
    layer[crowd.has(Player)] = _PLAYER_IN_FRONT if foreground and not foreground.roofed else _PLAYER
    if foreground:
        layer[bullets & (crowd[Team].name != text_code(foreground.team))] = _ENEMY_SHOT
    return layer


def _draw_halos(x: Floats, y: Floats, radius: Floats, canvas: Canvas) -> None:
    """A dark disc with a bright rim sets an enemy's shot off from any floor, and from gore of its colour."""
    canvas.circles(x, y, radius + 7, faded(BLACK, 0.75))
    canvas.circles(x, y, radius + 6, canvas.theme.danger, border=2)


def draw_bare_shapes(canvas: Canvas, crowd: Crowd, x: Floats, y: Floats, tint: Floats) -> None:
    """Draws entities with no image as their shapes, in the sprite's colour or else one for their role."""
    theme, shape = canvas.theme, crowd[Shape]
    usual = np.where(crowd.has(Enemy)[:, None], theme.danger, theme.muted)
    usual = np.where((crowd.has(Pickup) | crowd.has(Bullet))[:, None], theme.warning, usual)
    colors = np.where(crowd.has(Sprite)[:, None], tint, usual)
    width, height = 2 * shape.radius + shape.width, 2 * shape.radius + shape.height
    canvas.rects(x, y, width, height, colors, radius=shape.radius)
    canvas.rects(x, y, width, height, theme.ink, radius=shape.radius, border=2)


def draw_health_bars(canvas: Canvas, crowd: Crowd, x: Floats, y: Floats, half_width: Floats) -> None:
    """Draws a bar for each wounded entity of the crowd."""
    share = crowd[Health].current / np.maximum(crowd[Health].maximum, 1e-9)
    wounded = share < 1
    if wounded.any():
        x, y, half, share = x[wounded], y[wounded], half_width[wounded], share[wounded]
        colors = np.where(crowd.has(Enemy)[wounded, None], canvas.theme.danger, canvas.theme.good)
        canvas.rects(x, y, 2 * half + 2, 5, faded(BLACK, 0.7))
        canvas.rects(x - half * (1 - share), y, 2 * half * share, 3, colors)
