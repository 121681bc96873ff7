"""When a round is fought."""

from components.battle.field import DEFAULT_FIELD, Battlefield, RoundClock
from systems.core.world import World


def clock_of(world: World) -> RoundClock:
    """The world's clock. A world without one fights a round each tick."""
    clocks = world.query(RoundClock)
    return clocks[0][1][0] if clocks else RoundClock(round=world.tick)


def is_due(clock: RoundClock) -> bool:
    return clock.running and clock.wait_ticks <= 0


def advance(world: World, clock: RoundClock) -> None:
    """Lets one tick pass."""
    if is_due(clock):
        clock.round += 1
        clock.wait_ticks = world.constant(Battlefield, DEFAULT_FIELD).ticks_per_round - 1
    elif clock.running:
        clock.wait_ticks -= 1
