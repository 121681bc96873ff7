"""What is hurt is thrown back."""

import numpy as np

from components import Position, Velocity
from components.arena.behaviour import Knockback
from components.arena.combat import Blast, Bullet, Touch
from systems.arena.combat.damage import Wounded
from systems.core.system import System
from systems.geometry.vectors import scaled_to

_KEPT_EACH_TICK = 0.82
_AT_REST = 4.0
_BLAST_PUSH = 2.0


class StartKnockback(System):
    """Damage knocks its victim back: along a bullet's path, or away from any other source."""

    def process(self) -> None:
        ids, amounts, source_ids, *_ = self.world.event_columns(Wounded)
        if not len(ids):
            return
        thrown = self.world.crowd(ids).has(Knockback) & (amounts > 0)
        if not thrown.any():
            return
        victims, sources = self.world.crowd(ids[thrown]), self.world.crowd(source_ids[thrown])
        shot = sources.has(Bullet)
        victims[Knockback].x, victims[Knockback].y = scaled_to(
            np.where(shot, sources[Velocity].x, victims[Position].x - sources[Position].x),
            np.where(shot, sources[Velocity].y, victims[Position].y - sources[Position].y),
            victims[Knockback].speed * np.where(sources.has(Blast), _BLAST_PUSH, sources[Touch].push),
        )


class ApplyKnockback(System):
    """Knockback is added to the entity's own velocity, and decays each tick."""

    def process(self) -> None:
        crowd = self.world.columns(Knockback, Velocity)
        if not len(crowd):
            return
        x, y = crowd[Knockback].x, crowd[Knockback].y
        places = ((x != 0) | (y != 0)).nonzero()[0]
        if len(places):
            pushed, x, y = crowd.where(places), x[places], y[places]
            pushed[Velocity].x, pushed[Velocity].y = pushed[Velocity].x + x, pushed[Velocity].y + y
            kept = _KEPT_EACH_TICK * (np.abs(x) + np.abs(y) > _AT_REST)
            pushed[Knockback].x, pushed[Knockback].y = x * kept, y * kept
