"""Whether an enemy's attack would reach its target from where it stands. If not, it walks on."""

import numpy as np

from components import Health, Shape, Team
from components.arena.behaviour import Climbs, Gnaw
from components.arena.combat import Shoots
from components.core.prefab import Between, Prefabs
from systems.arena.factory import BULLET_RADIUS
from systems.arena.navigation.sight import cut_off
from systems.arena.navigation.targeting import Bearings
from systems.arena.navigation.walls import walls_of
from systems.core.edition import since_edition
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats, Ints, Mask
from systems.core.world import World
from systems.geometry.vectors import body_radii


def minds_walls(world: World) -> bool:
    """In the first edition, enemies attack by distance alone."""
    return since_edition(world, 2) and len(walls_of(world)) > 0


def rush_blocked(world: World, crowd: Crowd, way: Bearings) -> Mask:
    """Whose body would meet a wall that it can neither climb nor bite."""
    walls, climbs, gnaws, team = walls_of(world), crowd.has(Climbs), crowd.has(Gnaw), crowd[Team].name

    def stops(body: Ints, wall: Ints) -> Mask:
        bitten = gnaws[body] & world.crowd(walls.ids[wall]).has(Health) & (walls.team[wall] != team[body])
        held: Mask = ~(bitten | (walls.low[wall] & climbs[body]))
        return held

    return cut_off(world, crowd, way, body_radii(crowd), stops)


def shot_blocked(world: World, crowd: Crowd, way: Bearings) -> Mask:
    """Whose bullet would meet a wall. For one with no gun, it is the line of sight."""
    walls, team = walls_of(world), crowd[Team].name

    def stops(body: Ints, wall: Ints) -> Mask:
        held: Mask = ~walls.low[wall] & ((walls.team[wall] != team[body]) | (team[body] == 0))
        return held

    return cut_off(world, crowd, way, _bullet_radii(world, crowd), stops)


def blast_blocked(world: World, crowd: Crowd, way: Bearings) -> Mask:
    """Whose target is in cover, behind a wall that is neither low nor breakable."""
    walls = walls_of(world)

    def stops(_: Ints, wall: Ints) -> Mask:
        return ~(walls.low[wall] | world.crowd(walls.ids[wall]).has(Health))

    # A blast must reach the target's centre, so this line is not cut short at its edge.
    whole = way._replace(distance=way.distance + body_radii(world.crowd(way.target.astype(np.int64))))
    return cut_off(world, crowd, whole, np.zeros(len(crowd)), stops)


def _bullet_radii(world: World, crowd: Crowd) -> Floats:
    radii, bullets = np.zeros(len(crowd)), crowd[Shoots].prefab
    for code in np.unique(bullets[crowd.has(Shoots)]).tolist():
        recipe = world.constant(Prefabs, Prefabs()).recipes.get(crowd.text(code))
        shape = recipe.parts.get(Shape, {}) if recipe else {}
        sizes = {key: size.high if isinstance(size, Between) else size for key, size in shape.items()}
        radii[bullets == code] = sizes.get("radius") or max(sizes.values(), default=0) / 2 or BULLET_RADIUS
    return radii
