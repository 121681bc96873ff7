"""Keeps a level that was made for one from splitting a party for good."""

from components import Position
from components.arena.party import Downed, Leader
from components.arena.player import Player
from systems.arena.navigation.placement import arena_of
from systems.arena.navigation.sealed_rooms import sealed_off
from systems.arena.places.doors import DoorMoved
from systems.arena.places.teleporting import Teleported, teleport
from systems.arena.player.seats import are_friends
from systems.core.storage.crowd import Crowd
from systems.core.system import System
from systems.core.world import World
from systems.story import game_record


class Regrouping(System):
    """When a door shuts, friends who are cut off from the last to set off a trigger are brought to them.

    A fallen friend also follows one who teleports out of reach.
    """

    def process(self) -> None:
        world = self.world
        if not are_friends(world):
            return
        for jump in list(world.events(Teleported)):
            if not world.has(jump.player, Downed):
                _bring(world, world.columns(Player, Position, Downed), jump.player)
        if any(not door.open for door in world.events(DoorMoved)):
            regroup(world)


def note_leader(world: World, players: tuple[int, ...]) -> None:
    if players and are_friends(world):
        game_record(world, Leader).player = players[0]


def regroup(world: World) -> None:
    for _, (leader,) in world.query(Leader):
        _bring(world, world.columns(Player, Position), leader.player)


def _bring(world: World, friends: Crowd, player: int) -> None:
    cut_off = sealed_off(world, arena_of(world), friends[Position].x, friends[Position].y, player=player)
    to = world.get(player, Position)
    for friend in friends.ids[cut_off].tolist():
        teleport(world, friend, (to.x, to.y))
