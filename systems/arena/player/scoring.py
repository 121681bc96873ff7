"""Points, and counts toward goals."""

from components import Team
from components.arena.combat import Touch
from components.arena.player import Player
from components.arena.roles import Bounty, Counts, Enemy
from components.core.progress import Progress
from systems.arena.combat.contact_damage import Touched
from systems.arena.combat.removal_events import Died, Fate, Taken
from systems.arena.navigation.placement import arena_of
from systems.core.event import Event
from systems.core.system import System


class Earned(Event):
    points: int
    x: float
    y: float


class ArenaScoring(System):
    """A touch scores its points. A kill, or a pickup that is shot, scores its bounty."""

    def process(self) -> None:
        world = self.world
        progress = world.single(Progress)
        _, points = world.event_columns(Touched)
        if len(points):
            progress.score += int(points.sum())
        for taken in world.events(Taken):
            self._count(taken, progress)
            if not world.has(taken.by, Player):
                self._pay(taken, progress)
            elif (touch := world.find(taken.entity, Touch)) and touch.points:
                world.emit(Earned(touch.points, taken.x, taken.y))
        for death in world.events(Died):
            team = world.find(death.entity, Team)
            if team is None or team.name != arena_of(world).side:
                self._count(death, progress)
                self._pay(death, progress)
            if world.has(death.entity, Enemy):
                progress.count("kills")

    def _count(self, fate: Fate, progress: Progress) -> None:
        if counts := self.world.find(fate.entity, Counts):
            progress.count(counts.toward)

    def _pay(self, fate: Fate, progress: Progress) -> None:
        worth = self.world.find(fate.entity, Bounty) or self.world.find(fate.entity, Touch)
        if worth and worth.points:
            progress.score += worth.points
            self.world.emit(Earned(worth.points, fate.x, fate.y))
