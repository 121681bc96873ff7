"""Particles, floor marks, screen shake and sounds for an arena's events."""

import math

import numpy as np

from components import Health, Position
from components.arena.behaviour import Gnaw
from components.arena.combat import Solid
from components.arena.player import Dash, Player
from components.arena.roles import Enemy, Flair, Target
from game.engine import Game
from game.ui.arena.party import (
    seat_color,
    watched_seats,
)
from game.ui.context import Context
from game.ui.effects import Effects
from game.ui.theme import WHITE, Color, faded, mix, rgba
from systems.arena.combat.bullet_hits import Struck
from systems.arena.combat.charging import Threatened
from systems.arena.combat.damage import Wounded
from systems.arena.combat.player_respawn import LifeLost
from systems.arena.combat.removal_events import Died, Exploded, Fate, Taken
from systems.arena.combat.reviving import Revived
from systems.arena.player.dashing import Dashed
from systems.arena.player.firing import GunChanged
from systems.arena.player.scoring import Earned
from systems.arena.player.seats import (
    are_friends,
    player_of,
    standing,
)
from systems.arena.waves.summoning import Summoned
from systems.arena.waves.transforming import Transformed
from systems.core.storage.table import Ints
from systems.shooting import Fired

_FLASH_TICKS = 4
# A horde has hundreds of events a tick. Only this many of each kind get effects.
_MOST_OF_A_KIND = 12
_LEAST_POINTS_SHOWN = 5
# Dark red shows on every floor, whatever the colour of the enemy.
_STAIN = (104, 6, 30, 255)
_GROAN_TICKS, _GROAN_PITCHES = 380, (1.0, 0.8, 1.15, 0.9, 0.7)
_MUZZLE = 30
_USUAL = Flair()


class ArenaFeedback:
    """Call `react` after each tick."""

    def __init__(self, game: Game, context: Context, effects: Effects) -> None:
        self._game, self._context, self._effects = game, context, effects
        self._hit_lately: list[Ints] = []
        # From 1 when the player has just been hurt, down to 0.
        self.pain = 0.0

    @property
    def flashing(self) -> Ints:
        """The ids of the entities that were hurt in the last few ticks."""
        return np.concatenate([np.zeros(0, np.int64), *self._hit_lately])

    def react(self) -> None:
        self._wounds()
        self._groan()
        for kind in (Fired, Struck, Died, Taken, Exploded, Earned):
            for event in self._game.events_of(kind)[:_MOST_OF_A_KIND]:
                self._show(event)
        for event in self._game.events_of(
            Dashed, GunChanged, Threatened, Summoned, Transformed, Revived, LifeLost
        )[:_MOST_OF_A_KIND]:
            self._show(event)
        for _, (player, dash, position) in self._game.world.query(Player, Dash, Position):
            if dash.left_ticks:
                color = seat_color(self._game.world, self._context.theme, player.seat)
                self._effects.burst("trail", position.x, position.y, color, scale=2.2)

    def _is_watched(self, entity: int) -> bool:
        player = self._game.world.find(entity, Player)
        return player is not None and player.seat in watched_seats(self._game.world, self._context)

    def _groan(self) -> None:
        world = self._game.world
        turn, since = divmod(world.tick, _GROAN_TICKS)
        if since == _GROAN_TICKS // 2 and len(world.columns(Enemy)):
            self._context.sound("groan", 0.3, pitch=_GROAN_PITCHES[turn % len(_GROAN_PITCHES)])

    def _show(self, event: object) -> None:
        effects, sound, theme = self._effects, self._context.sound, self._context.theme
        match event:
            case Fired():
                self._shot(event)
            case Struck(x, y, dx, dy, bounced):
                effects.burst("sparks", x, y, theme.warning, _angle(dx, dy), 0.7)
                if bounced:
                    sound("bounce", 0.4)
            case Died():
                self._death(event)
            case Taken():
                effects.burst("sparkle", event.x, event.y, _color(event.flair))
                effects.burst("ring", event.x, event.y, _color(event.flair), scale=0.7)
                self._sound_of(event, "pickup")
            case Exploded(flair=Flair(blast="pulse")):
                effects.burst("ring", event.x, event.y, _color(event.flair), scale=event.radius / 42)
                effects.burst("flash", event.x, event.y, _color(event.flair), scale=event.radius / 60)
                self._sound_of(event, "pulse")
            case Exploded():
                effects.burst("explosion", event.x, event.y, scale=event.radius / 80)
                effects.mark("scorch", event.x, event.y, event.radius * 1.5, faded(WHITE, 0.7))
                effects.shake(event.radius / 11)
                self._sound_of(event, "explosion")
            case Earned(points, x, y) if abs(points) >= _LEAST_POINTS_SHOWN:
                effects.text(f"{points:+}", x, y - 14, theme.warning, 15 if points < 100 else 24)
            case Dashed(x, y):
                effects.burst("dust", x, y)
                sound("dash")
            case LifeLost(0, seat) if are_friends(world := self._game.world) and standing(world):
                at = world.get(player_of(world, seat), Position)
                effects.text("Stand here to revive", at.x, at.y - 88, theme.series(seat), 20, 2.5)
            case Revived(seat, x, y):
                effects.burst("ring", x, y, theme.series(seat), scale=3)
                effects.text("Back up", x, y - 54, theme.series(seat), 22, 1.4)
                sound("upgrade")
            case GunChanged(_, ran_dry, seat) if seat in watched_seats(self._game.world, self._context):
                sound("empty" if ran_dry else "reload")
            case Threatened():
                sound("telegraph", 0.6)
            case Summoned(_, x, y):
                effects.burst("ring", x, y, theme.danger)
            case Transformed(_, x, y):
                effects.burst("ring", x, y, theme.danger, scale=5)
                effects.shake(12)
                sound("boss_roar")

    def _shot(self, shot: Fired) -> None:
        own = self._is_watched(shot.shooter)
        if self._game.world.has(shot.shooter, Player):
            x, y = shot.x + shot.dx * _MUZZLE, shot.y + shot.dy * _MUZZLE
            self._effects.burst("muzzle", x, y, angle=_angle(shot.dx, shot.dy), scale=0.8)
        if own:
            self._effects.shake(1.4)
        self._context.sound((shot.flair or _USUAL).sound or "shoot_pistol", 0.8 if own else 0.45)

    def _death(self, death: Died) -> None:
        color, scale = _color(death.flair), min(death.radius / 18, 3.5)
        self._effects.burst("gore", death.x, death.y, color, scale=scale)
        stain = mix(color, _STAIN, 0.85)
        self._effects.mark("splat", death.x, death.y, death.radius * 3, stain)
        self._effects.shake(scale**3)
        self._sound_of(death, "zombie_die")

    def _wounds(self) -> None:
        world = self._game.world
        ids, amounts, sources, x, y = world.event_columns(Wounded)
        self._hit_lately = [*self._hit_lately[1 - _FLASH_TICKS :], ids[amounts > 0]]
        self.pain = max(self.pain - 0.04, 0.0)
        targets = [entity for entity, _ in world.query(Target, Health)]
        shown = np.isin(ids, targets) | (np.arange(len(ids)) < _MOST_OF_A_KIND)
        for wound in map(Wounded, *(column[shown].tolist() for column in (ids, amounts, sources, x, y))):
            if world.has(wound.entity, Player):
                self._player_wound(wound)
            elif wound.amount > 0 and wound.entity in world:
                self._wound(wound)

    def _player_wound(self, wound: Wounded) -> None:
        theme, hurt = self._context.theme, wound.amount > 0
        self._effects.text(
            f"{-wound.amount:+.0f}", wound.x, wound.y - 26, theme.danger if hurt else theme.good, 20
        )
        if hurt:
            self._effects.burst("blood", wound.x, wound.y, theme.danger)
        if hurt and self._is_watched(wound.entity):
            self.pain = 1.0
            self._effects.shake(6)
            self._context.sound("hurt")

    def _wound(self, wound: Wounded) -> None:
        world = self._game.world
        color, solid = _color(world.find(wound.entity, Flair)), world.has(wound.entity, Solid)
        places = (position for _, (_, position) in world.query(Player, Position))
        player = min(places, key=lambda at: math.hypot(wound.x - at.x, wound.y - at.y), default=Position())
        angle = _angle(wound.x - player.x, wound.y - player.y)
        self._effects.burst("dust" if solid else "blood", wound.x, wound.y, color, angle, 0.8)
        if world.has(wound.entity, Target):
            self._context.sound("core_hit", 0.6)
        else:
            self._context.sound("gnaw" if solid and world.has(wound.source, Gnaw) else "hit", 0.5)

    def _sound_of(self, fate: Fate, otherwise: str) -> None:
        self._context.sound((fate.flair or _USUAL).sound or otherwise, 0.8, 0.94 + fate.entity % 5 * 0.03)


def _color(flair: Flair | None) -> Color:
    return rgba((flair or _USUAL).color)


def _angle(dx: float, dy: float) -> float:
    return math.degrees(math.atan2(-dy, dx))
