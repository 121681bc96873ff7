"""The player loses a life and starts again, or the game is lost."""

from components.arena.player import Lives, Player, Safety
from components.arena.roles import Kind, Target
from components.core.progress import Progress
from components.time import ticks_in
from systems.arena.combat.despawning import revive_at
from systems.arena.combat.removal_events import Died
from systems.core.event import Event
from systems.core.system import System
from systems.judging import Finished

_RESPAWN_SAFETY_FACTOR = 3


class LifeLost(Event):
    left: int


class PlayerRespawn(System):
    """A dead player loses a life and starts again. The last life, or a vital target, loses the game."""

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
        world.emit(LifeLost(lives.left))
        if lives.left <= 0:
            killer = world.find(death.by, Kind)
            world.emit(Finished("lost", killer.prefab if killer else "wounds"))
            return
        revive_at(world, death.entity, *player.home)
        if safety := world.find(death.entity, Safety):
            safety.left_ticks = ticks_in(safety.seconds * _RESPAWN_SAFETY_FACTOR)
