"""When a round is fought."""

from components.battle.field import DEFAULT_FIELD, Battlefield, RoundClock
from components.time import TICKS_PER_SECOND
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
        usual = world.constant(Battlefield, DEFAULT_FIELD).ticks_per_round
        clock.wait_ticks = (TICKS_PER_SECOND // clock.speed if clock.speed else usual) - 1
    elif clock.running:
        clock.wait_ticks -= 1
