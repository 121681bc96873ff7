"""Which player a command belongs to. A seat is the number that commands carry; a player is an entity."""

from components.arena.party import Downed, MenuCursor, Party
from components.arena.player import Player
from components.core.commands import Controls, Hands
from systems.core.world import World


def players_of(world: World) -> list[int]:
    """In the order of their seats."""
    return [entity for entity, _ in world.query(Player)]


def player_of(world: World, seat: int = 0) -> int:
    return world.query(Player)[seat][0]


def seat_of(world: World, player: int) -> int:
    return world.get(player, Player).seat


def hands_of(world: World, player: int) -> Hands:
    return world.single(Controls).players[seat_of(world, player)]


def standing(world: World) -> list[int]:
    """The players who are not down."""
    return [player for player in players_of(world) if not world.has(player, Downed)]


def party_of(world: World) -> Party | None:
    return world.constant(Party) if Party in world.constants else None


def are_friends(world: World) -> bool:
    """Whether several play, and on one side."""
    party = party_of(world)
    return party is not None and not party.rivals


def is_free_to_act(world: World, player: int) -> bool:
    """Not while they are down, nor while their keys work a menu."""
    return not world.has(player, Downed) and not world.has(player, MenuCursor)
