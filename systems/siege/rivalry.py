"""Two castles play each other."""

from components.arena.stages import StageClock
from components.core.progress import Status
from components.siege.play import Core
from components.siege.rules import Rivalry
from systems.arena.combat.removal_events import Died
from systems.arena.waves.spawning import spawn_wave
from systems.core.event import Event
from systems.core.system import System
from systems.judging import Finished
from systems.line_clearing import LinesCleared
from systems.siege.castles import castle_with, castles, stores_of


class SquadsSent(Event):
    """`castle` is the one that they make for."""

    castle: int
    squads: int


class SquadSending(System):
    """A cleared line sends a squad at the other castle. Two lines at once send four."""

    wakes_on = (LinesCleared,)

    def process(self) -> None:
        world = self.world
        for cleared in world.events(LinesCleared) if Rivalry in world.constants else ():
            castle, squads = castle_with(world, cleared.well), (len(cleared.rows) + len(cleared.columns)) ** 2
            stores_of(world, castle).sent += squads
            stores_of(world, 1 - castle).incoming += squads
            world.emit(SquadsSent(1 - castle, squads))


class SquadArrival(System):
    """Squads arrive one after another, and only by night."""

    def process(self) -> None:
        world = self.world
        if Rivalry not in world.constants or world.single(StageClock).ended:
            return
        rivalry, clock = world.constant(Rivalry), world.single(StageClock)
        for castle in castles(world) if clock.ticks % rivalry.every_ticks == 0 else ():
            if (stores := stores_of(world, castle)).incoming:
                stores.incoming -= 1
                spawn_wave(world, rivalry.squads[castle], clock.number)


class CastleFalling(System):
    """The rival who loses a core loses the game. The status is the first player's."""

    def process(self) -> None:
        world = self.world
        if Rivalry not in world.constants:
            return
        fallen = {core.castle for death in world.events(Died) if (core := world.find(death.entity, Core))}
        if fallen:
            status: Status = "draw" if len(fallen) > 1 else "lost" if 0 in fallen else "won"
            world.emit(Finished(status, "core destroyed"))
