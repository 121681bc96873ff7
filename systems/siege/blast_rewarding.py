"""Rewards for the enemies that a line's blast kills."""

from components.arena.roles import Enemy
from components.core.progress import Progress
from components.siege.play import LineBlast, Stores
from components.siege.rules import Masonry
from systems.arena.combat.removal_events import Died
from systems.core.system import System
from systems.siege.detonating import PiecesPaid


class BlastRewarding(System):
    """An enemy that a line's blast kills scores more, and every few such kills earn a piece."""

    def process(self) -> None:
        world = self.world
        for death in world.events(Died):
            if world.has(death.by, LineBlast) and world.has(death.entity, Enemy):
                masonry, progress = world.constant(Masonry), world.single(Progress)
                progress.count("blasted")
                progress.score += masonry.kill_points
                if progress.counts["blasted"] % masonry.kills_per_piece == 0:
                    world.single(Stores).pieces += 1
                    world.emit(PiecesPaid(1, death.x, death.y))
