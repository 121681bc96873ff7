"""Ties a bullet, blast or gadget to the player whose perks it carries."""

import numpy as np

from components import Shape
from components.arena.combat import Blast, Bullet, Touch
from components.arena.effects import Orbits, Owner
from components.arena.player import Perks, Player, factor
from systems.arena.factory import Parts
from systems.core.storage.table import Floats, Ints
from systems.core.world import World


def hand_to(world: World, player: int, parts: Parts) -> None:
    """Makes it the player's. A blast or an orbiting thing grows by their `area`."""
    parts[Owner] = Owner(player)
    if Blast in parts or Orbits in parts:
        shape, growth = parts[Shape], factor(world.get(player, Perks).area)
        shape.radius, shape.width, shape.height = (
            size * growth for size in (shape.radius, shape.width, shape.height)
        )


def make_gadget(world: World, player: int, parts: Parts) -> None:
    """`hand_to`, with the damage that it does raised by the player's `gadgets`."""
    hand_to(world, player, parts)
    power = factor(world.get(player, Perks).gadgets)
    if Bullet in parts:
        parts[Bullet].power *= power
    elif Blast in parts:
        parts[Blast].damage *= power
    elif Touch in parts and parts[Touch].health < 0:
        parts[Touch].health *= power


def players_behind(world: World, sources: Ints) -> Floats:
    """For each source of damage: its owner, itself if it is a player, or else 0."""
    crowd = world.crowd(sources)
    return np.where(crowd.has(Player), sources, crowd[Owner].player)
