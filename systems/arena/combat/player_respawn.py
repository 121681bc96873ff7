"""The player loses a life and starts again, or the game is lost."""

from components import Health, Position
from components.arena.player import Lives, Player
from components.arena.roles import Kind, Target
from components.core.body import Point
from components.core.progress import Progress
from systems.arena.combat.despawning import revive_at
from systems.arena.combat.removal_events import Died
from systems.arena.combat.reviving import knock_down, shield_new_life
from systems.arena.player.seats import (
    are_friends,
    party_of,
    standing,
)
from systems.core.event import Event
from systems.core.system import System
from systems.judging import Finished

# A new life begins beside a friend, if every friend is farther than this from the usual place.
_FAR = 700.0


class LifeLost(Event):
    left: int
    seat: int = 0


class PlayerRespawn(System):
    """A dead player loses a life and starts again. The last life, or a vital target, loses the game.

    Of several, one with no life left goes down instead, and the game is lost when all are down.
    """

    def process(self) -> None:
        for death in self.world.events(Died):
            player, target = self.world.find(death.entity, Player), self.world.find(death.entity, Target)
            if player:
                self._lose_life(death, player)
            elif target and target.vital:
                self.world.emit(Finished("lost", f"{death.prefab or 'base'} destroyed"))

    def _lose_life(self, death: Died, player: Player) -> None:
        world, lives = self.world, self.world.get(death.entity, Lives)
        lives.left -= 1
        world.single(Progress).count("deaths")
        world.emit(LifeLost(lives.left, player.seat))
        if lives.left > 0:
            revive_at(world, death.entity, *self._new_start(player.home))
            shield_new_life(world, death.entity)
            return
        if party := party_of(world):
            knock_down(world, death.entity)
        if not party or not (party.rivals or standing(world)):
            killer = world.find(death.by, Kind)
            world.emit(Finished("lost", killer.prefab if killer else "wounds"))

    def _new_start(self, home: Point) -> Point:
        friends = self.world.query(Player, Health, Position) if are_friends(self.world) else ()
        places = [(at.x, at.y) for _, (_, health, at) in friends if health.current > 0]
        near = any(abs(x - home[0]) < _FAR and abs(y - home[1]) < _FAR for x, y in places)
        return places[0] if places and not near else home
