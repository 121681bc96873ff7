"""A stage's `enemies`, which scale the prefabs' numbers."""

from components import Health
from components.arena.behaviour import Chase
from components.arena.roles import Enemy
from components.arena.stages import AS_WRITTEN, StageClock, Stages, Strength
from systems.arena.factory import Parts
from systems.core.world import World


def strength_now(world: World) -> Strength:
    clocks = world.query(StageClock)
    return world.constant(Stages)[clocks[0][1][0].number].enemies if clocks else AS_WRITTEN


def strengthen(parts: Parts, strength: Strength) -> None:
    if Enemy in parts:
        parts[Health].current *= strength.health
        parts[Health].maximum *= strength.health
        if Chase in parts:
            parts[Chase].speed *= strength.speed
