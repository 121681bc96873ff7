"""In a game of several, a player with no life left goes down, and can be revived."""

from components import Health, Position, Shape, Velocity
from components.arena.behaviour import Knockback
from components.arena.party import Downed, Party
from components.arena.player import Dash, Lives, Safety
from components.arena.roles import Target
from components.time import ticks_in
from systems.arena.player.seats import seat_of, standing
from systems.arena.waves.stages import StageEnded
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import body_radius

# Pixels from a fallen player's edge, within which a friend's centre revives them.
_REACH = 55.0
_NEW_LIFE_SAFETY_FACTOR = 3


class Revived(Event):
    seat: int
    x: float
    y: float


class Reviving(System):
    """A friend who stays beside a fallen player revives them; several are quicker. So does a stage's end.

    What they have done ebbs away when they leave. A rival needs no help.
    """

    def process(self) -> None:
        world = self.world
        for player, (downed,) in list(world.query(Downed)):
            party = world.constant(Party)
            # A perk that adds health does not get them up.
            world.get(player, Health).current = 0.0
            helpers = 1 if party.rivals else sum(self._is_beside(player, each) for each in standing(world))
            downed.revival_ticks = max(downed.revival_ticks + (helpers or -1), 0)
            if revival_share(world, player) >= 1 or world.events(StageEnded):
                self._revive(player, party)

    def _is_beside(self, player: int, friend: int) -> bool:
        here, there = self.world.get(player, Position), self.world.get(friend, Position)
        dx, dy, reach = here.x - there.x, here.y - there.y, revival_reach(self.world, player)
        return dx * dx + dy * dy <= reach * reach

    def _revive(self, player: int, party: Party) -> None:
        world = self.world
        health, position = world.get(player, Health), world.get(player, Position)
        health.current, world.get(player, Lives).left = health.maximum * party.rules.revive_health, 1
        world.emit(Revived(seat_of(world, player), position.x, position.y))
        world.remove(player, Downed)
        world.add(player, Target())
        shield_new_life(world, player)


def revival_reach(world: World, player: int) -> float:
    return body_radius(world.get(player, Shape)) + _REACH


def revival_share(world: World, player: int) -> float:
    """How far a fallen player's revival has got, from 0 to 1."""
    needed = max(ticks_in(world.constant(Party).rules.revive_seconds), 1)
    return world.get(player, Downed).revival_ticks / needed


def knock_down(world: World, player: int) -> None:
    world.remove(player, Target)
    world.add(player, Downed(), Velocity())
    if knockback := world.find(player, Knockback):
        knockback.x = knockback.y = 0.0
    if dash := world.find(player, Dash):
        dash.left_ticks = 0


def shield_new_life(world: World, player: int) -> None:
    if safety := world.find(player, Safety):
        safety.left_ticks = ticks_in(safety.seconds * _NEW_LIFE_SAFETY_FACTOR)
