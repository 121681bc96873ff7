"""Finds things by tag. A thing's tags are its `tag`, its prefab's name, and that of its first prefab."""

import numpy as np

from components.arena.places import Tag
from components.arena.player import Player
from components.arena.roles import Kind
from systems.core.storage.layout import text_code
from systems.core.storage.table import Floats
from systems.core.world import World


def tagged(world: World, tag: str) -> list[int]:
    """Everything with this tag, but the players, in order of id."""
    code = text_code(tag)
    by_prefab = world.select(Kind, lambda kind: kind.prefab == code)
    by_tag = world.select(Tag, lambda own: (own.name == code) | (own.spawned_as == code))
    found = np.union1d(by_prefab.ids, by_tag.ids).tolist()
    return [entity for entity in found if not world.has(entity, Player)]


def codes_present(world: World) -> Floats:
    """The `text_code` of every tag that something has, with repeats."""
    things, named = world.columns(Kind), world.columns(Tag)
    return np.concatenate((things[Kind].prefab, named[Tag].name, named[Tag].spawned_as))
