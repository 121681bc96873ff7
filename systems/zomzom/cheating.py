"""A cheat for testing."""

from components import Health
from components.commands import Press
from components.player import Player
from components.progress import Progress
from systems.system import System

_SHARE_OF_WHOLE = 0.5


class Cheating(System):
    """The cheat key adds health, even past the whole. Such a run sets no high score."""

    def process(self) -> None:
        if Press("cheat_health") in self.world.events(Press):
            self.world.single(Progress).cheated = True
            for _, (_, health) in self.world.query(Player, Health):
                health.current += health.maximum * _SHARE_OF_WHOLE
