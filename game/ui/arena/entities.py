"""Draws an arena's pickups, bodies and bullets, in batched calls."""

import numpy as np

from components import Health, Shape, Velocity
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
from systems.core.storage.table import Floats, Ints, Mask
from systems.geometry.vectors import body_radii

# Built-in images have arms, halos and tails, so they are drawn this much larger than the hit shape.
BODY_SIZE, PICKUP_SIZE, _BULLET_SIZE = 1.55, 1.25, 3.0
_POP_TICKS = 10
_BLINK_SECONDS = 3
# In a thicker crowd than this, shadows and health bars cost much and show little.
_MOST_WITH_DETAIL = 300


class EntityRenderer:
    """Draws everything but walls. `flashing` holds the ids of entities that were just hit."""

    def __init__(self, world: World, context: Context, apart: tuple[type, ...] = ()) -> None:
        self._world, self._context = world, context
        self.interpolation = Interpolation(world, apart)
        self.sprite_table = SpriteTable(world, context)

    def draw(self, canvas: Canvas, seen: Rect, fraction: float, flashing: Ints, height: float) -> None:
        """Draws those whose sprites have the `order` given as `height`."""
        everyone = self.interpolation.follow()
        x, y = self.interpolation.places(fraction)
        radius = body_radii(everyone)
        reach = radius * 2 * np.maximum(everyone[Sprite].scale, 1)
        inside = (np.abs(x - seen.cx) < seen.width / 2 + reach) & (
            np.abs(y - seen.cy) < seen.height / 2 + reach
        )
        # The ground first, then the crowd, then the player, and bullets over all.
        layer = (
            ~everyone.has(Pickup) * np.uint8(1) + everyone.has(Player) + everyone.has(Bullet) * np.uint8(2)
        )
        order = np.argsort(layer, kind="stable")
        order = order[(inside & (everyone[Sprite].order == height)).take(order)]
        crowd, x, y, radius = everyone.where(order), x.take(order), y.take(order), radius.take(order)
        if not len(crowd):
            return
        sprites = self.sprite_table.look_up(crowd)
        detailed = len(crowd) <= _MOST_WITH_DETAIL
        if detailed and height >= 0:
            self._draw_shadows(canvas, crowd, x, y, radius)
        if (bare := sprites.frames == 0).any():
            draw_bare_shapes(canvas, crowd.where(bare), x[bare], y[bare], sprites.tint[bare])
        angles, ages = (
            self.interpolation.angles().take(order),
            self.interpolation.ages().take(order) + fraction,
        )
        self._draw_pictures(canvas, crowd, sprites, (x, y), angles, ages, flashing)
        barred = crowd.has(Health) & ~crowd.has(Player) & (detailed | crowd.has(Caption))
        draw_health_bars(
            canvas, crowd.where(barred), x[barred], (y - radius * 1.3 - 6)[barred], radius[barred]
        )

    def _draw_shadows(self, canvas: Canvas, crowd: Crowd, x: Floats, y: Floats, radius: Floats) -> None:
        standing = ~crowd.has(Bullet)
        size, shadow = radius[standing] * 3.2, self._context.textures.get("shadow")
        canvas.images(shadow, x[standing] + 2, y[standing] + 4, size, size, colors=(255, 255, 255, 190))

    def _draw_pictures(
        self, canvas: Canvas, crowd: Crowd, sprites: SpriteRows, at: tuple[Floats, Floats], angles: Floats,
        ages: Floats, flashing: Ints,
    ) -> None:  # fmt: skip
        pickups, bullets, shape = crowd.has(Pickup), crowd.has(Bullet), crowd[Shape]
        tick, calm = self._world.tick, self._context.settings.less_motion
        size = np.where(bullets, _BULLET_SIZE, np.where(pickups, PICKUP_SIZE, BODY_SIZE))
        size = np.where(sprites.built_in * shape.radius > 0, size, 1.0) * crowd[Sprite].scale
        size *= np.minimum(ages / _POP_TICKS + bullets, 1.0)
        if not calm:
            size[pickups] *= 1 + 0.07 * np.sin(tick / 12 + crowd.ids[pickups])
        width = (2 * shape.radius + shape.width) * size
        height = (2 * shape.radius * sprites.aspect + shape.height) * size
        width, height, sharp = width * sprites.across, height * sprites.down, crowd[Sprite].sharp > 0
        angles = angles * (~pickups & (shape.radius > 0)) + crowd[Sprite].angle
        velocity = crowd[Velocity]
        resting = (velocity.x == 0) & (velocity.y == 0) & crowd.has(Velocity) & ~pickups
        which = sprites.frame_at(tick, crowd[Sprite].fps, crowd.ids, resting)
        colors = sprites.tint
        colors[:, 3] *= self._opacity(crowd) * (sprites.frames > 0)
        canvas.images(
            self.sprite_table.textures,
            *at,
            width,
            height,
            angle=angles,
            colors=colors,
            which=which,
            sharp=sharp,
        )
        lit = self._lit(crowd, flashing) & (sprites.frames > 0)
        if lit.any():
            canvas.images(
                self.sprite_table.textures, at[0][lit], at[1][lit], width[lit], height[lit],
                angle=angles[lit], sharp=sharp[lit],
                colors=(255, 255, 255, 110 if calm else 215), which=sprites.silhouette[lit],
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

    def _lit(self, crowd: Crowd, flashing: Ints) -> Mask:
        lit: Mask = crowd[Fuse].age_ticks % 12 > 6
        return lit | np.isin(crowd.ids, flashing, kind="table") if len(flashing) else lit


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
