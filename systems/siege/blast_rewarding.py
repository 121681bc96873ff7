"""Rewards for the enemies that a line's blast kills."""

from components.arena.roles import Enemy
from components.core.progress import Progress
from components.siege.play import LineBlast
from components.siege.rules import Masonry
from systems.arena.combat.removal_events import Died
from systems.core.system import System
from systems.siege.castles import castles, stores_of
from systems.siege.detonating import PiecesPaid


class BlastRewarding(System):
    """An enemy that a line's blast kills scores more, and every few such kills earn a piece."""

    def process(self) -> None:
        world = self.world
        for death in world.events(Died):
            if (blast := world.find(death.by, LineBlast)) and world.has(death.entity, Enemy):
                masonry, progress = world.constant(Masonry), world.single(Progress)
                progress.count("blasted")
                progress.score += masonry.kill_points
                if self._kills_by(blast.castle, progress) % masonry.kills_per_piece == 0:
                    stores_of(world, blast.castle).pieces += 1
                    world.emit(PiecesPaid(1, death.x, death.y))

    def _kills_by(self, castle: int, progress: Progress) -> float:
        """With the one just made. Rivals each have a count of their own."""
        if len(castles(self.world)) == 1:
            return progress.counts["blasted"]
        progress.count(key := f"blasted by castle {castle}")
        return progress.counts[key]
