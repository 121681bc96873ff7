"""A cheat for testing."""

from components import Health
from components.arena.player import Player
from components.core.commands import Press
from components.core.progress import Progress
from systems.core.system import System

_SHARE_OF_MAXIMUM = 0.5


class Cheating(System):
    """The cheat key adds health, even past the maximum. Such a run sets no high score."""

    def process(self) -> None:
        for _, (player, health) in self.world.query(Player, Health):
            if Press("cheat_health", player.seat) in self.world.events(Press) and health.current > 0:
                self.world.single(Progress).cheated = True
                health.current += health.maximum * _SHARE_OF_MAXIMUM
