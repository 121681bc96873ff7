"""What a card of salvage, or one of the workshop's goods, gives."""

from components import Health
from components.arena.roles import Caption
from components.core.appearance import Sprite
from components.core.prefab import Prefabs
from components.core.progress import Progress
from components.siege.play import Core, Salvage, Stores
from components.well.well import Settled
from systems.arena.player.equipping import equip
from systems.core.world import World


def give(world: World, player: int, prefab: str) -> None:
    """Guns, ammo and perks go to the entity `player`, and the rest to the castle."""
    gifts, stores = world.constant(Prefabs)[prefab].build(world.random.random), world.single(Stores)
    equip(world, player, gifts)
    for gift in gifts:
        if isinstance(gift, Salvage):
            stores.pieces += gift.pieces
            stores.extra_robots += gift.robots
            stores.blast_damage += gift.blast_damage
            world.single(Progress).score += gift.points
            _strengthen_walls(world, gift.wall_health)
            heal_all(world, Settled, gift.walls)
            heal_all(world, Core, gift.core)


def is_wasted(world: World, prefab: str) -> bool:
    """Whether all that it gives is a repair of what is whole."""
    recipe = world.constant(Prefabs)[prefab]
    if Salvage not in recipe.parts or recipe.parts.keys() - {Salvage, Sprite, Caption}:
        return False
    gift = recipe.build_one(Salvage, lambda: 0.5)
    mended = [kind for kind, share in ((Settled, gift.walls), (Core, gift.core)) if share]
    if not mended or gift != Salvage(walls=gift.walls, core=gift.core):
        return False
    healths = (health for kind in mended for _, (_, health) in world.query(kind, Health))
    return all(health.current >= health.maximum for health in healths)


def heal_all(world: World, kind: type, share: float) -> None:
    """Heals every entity that has this component by a fraction of its maximum health."""
    for _, (_, health) in world.query(kind, Health):
        health.current = max(health.current, min(health.current + share * health.maximum, health.maximum))


def _strengthen_walls(world: World, more: float) -> None:
    stores = world.single(Stores)
    growth = (1 + stores.wall_health + more) / (1 + stores.wall_health)
    stores.wall_health += more
    for _, (_, health) in world.query(Settled, Health):
        health.current, health.maximum = health.current * growth, health.maximum * growth
