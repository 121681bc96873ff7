"""Players who are ready wait for the rest, but not for one who has gone away."""

from components.arena.party import Waiting
from components.time import ticks_in
from systems.arena.player.seats import party_of
from systems.core.world import World


def has_waited_enough(world: World, *, is_waiting: bool) -> bool:
    """Call it once a tick. The count starts afresh after a tick in which nobody waits."""
    party = party_of(world)
    if party is None or not party.rules.wait_seconds:
        return False
    if is_waiting and not world.query(Waiting):
        world.spawn(Waiting(ticks_in(party.rules.wait_seconds)))
    for entity, (waiting,) in world.query(Waiting):
        waiting.left_ticks -= 1
        if not is_waiting or waiting.left_ticks <= 0:
            world.despawn(entity)
            return is_waiting
    return False


def keep_waiting(world: World) -> None:
    """A player who is not ready has done something, so the count starts afresh."""
    for entity, _ in world.query(Waiting):
        world.despawn(entity)
