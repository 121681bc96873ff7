"""Which pickups the bot wants for their own sake."""

from components import Health, Position
from components.arena.combat import Touch
from components.arena.roles import Counts, Pickup
from systems import World
from systems.core.storage.crowd import Crowd


def useful_loot(world: World, player: int) -> Crowd:
    """Those that do no harm and count toward no goal. Healing is left until it is needed."""
    pickups, health = world.columns(Pickup, Position), world.get(player, Health)
    healing = pickups[Touch].health
    useful = (healing == 0) | ((healing > 0) & (health.current < 0.8 * health.maximum))
    useful |= (healing > 0) & (pickups[Touch].points > 0)
    return pickups.where(useful & ~pickups.has(Counts))
