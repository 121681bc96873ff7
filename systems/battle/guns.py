"""What the shooting components mean on a battlefield."""

import numpy as np

from components.arena.combat import Shoots, Touch
from components.battle.field import Battlefield
from components.battle.robot import Robot
from components.core.prefab import Between, Prefabs
from systems.core.storage.crowd import Crowd
from systems.core.world import World


class Guns:
    """The guns of a crowd, as arrays. A shot lands in the round it is fired, with its bullet's `Touch`."""

    def __init__(self, world: World, crowd: Crowd, field: Battlefield) -> None:
        robot, shoots = crowd[Robot], crowd[Shoots]
        ammo = robot.ammo
        self.armed = crowd.has(Shoots) & crowd.has(Robot) & ((ammo == 0) | (robot.fired < ammo))
        self.ready = self.armed & (shoots.wait_ticks <= 0)
        # In cells, from centre to centre.
        self.range = np.where(shoots.range > 0, shoots.range / field.cell_size, field.columns + field.rows)
        # A hit changes health by this much at least and at most.
        self.low, self.high, self.whole = np.zeros((3, len(crowd)))
        bullets = shoots.prefab
        for code in np.unique(bullets[self.armed]).tolist():
            effect, these = bullet_effect(world, crowd.text(code)), bullets == code
            self.low[these], self.high[these], self.whole[these] = effect.low, effect.high, effect.whole
        self.mends = self.low + self.high > 0


def bullet_effect(world: World, prefab: str) -> Between:
    """The change of health that a hit by this bullet gives."""
    recipe = world.constant(Prefabs, Prefabs()).recipes.get(prefab)
    health = recipe.parts.get(Touch, {}).get("health", 0.0) if recipe else 0.0
    return health if isinstance(health, Between) else Between(health, health)
