"""What touching does."""

from dataclasses import dataclass

import numpy as np

from components import Health, Team
from components.arena import Pickup, Target
from components.behaviour import Spread
from components.combat import Bullet, Touch
from components.player import Player
from systems.blocking import Bumped
from systems.broad_phase import Pairs, joined
from systems.collision import Collided
from systems.fates import Taken, fate_of
from systems.storage.crowd import Crowd
from systems.storage.table import Ints
from systems.system import System
from systems.timers import whole_ticks
from systems.wounding import Hurt


@dataclass(frozen=True, slots=True)
class Touched:
    """The player has been given an entity's `touch`."""

    entity: int
    points: float


class Touching(System):
    """A touch gives its change of health at once, and again at intervals while it lasts.

    The player's own touch answers each one that they get. Only the player takes pickups.
    """

    def process(self) -> None:
        touchers = self.world.columns(Touch)
        wait = touchers[Touch].wait_ticks
        waiting = (wait > 0).nonzero()[0]
        givers, takers = self._contacts()
        if len(waiting):
            touchers.where(waiting)[Touch].wait_ticks = wait[waiting] - 1
        lasting = givers[Touch].wait_ticks
        if len(waiting):
            # A jostling crowd brushes in and out of touch, which must not count as so many fresh touches.
            parted = touchers.where(waiting)
            parted.where(~parted.has(Spread))[Touch].wait_ticks = 0.0
            givers[Touch].wait_ticks = lasting
        if len(lasting) and (due := lasting == 0).any():
            self._give(givers.where(due), takers.where(due))

    def _contacts(self) -> tuple[Crowd, Crowd]:
        """Each that touches, beside the one that it touches."""
        a, b = self.world.event_columns(Collided)
        giver_ids, taker_ids = joined([(a, b), (b, a), self._with_walls()])
        givers, takers = self.world.crowd(giver_ids), self.world.crowd(taker_ids)
        if not len(givers):
            return givers, takers
        counts = np.where(givers.has(Pickup), takers.has(Player), givers.has(Touch) & takers.has(Health))
        counts &= ~(givers.has(Bullet) | givers.has(Player))
        return givers.where(counts), takers.where(counts)

    def _with_walls(self) -> Pairs:
        """A wall's touch works on those who bump it. Theirs works on it only if it is a target."""
        body_ids, wall_ids = self.world.event_columns(Bumped)
        if not len(body_ids):
            return body_ids, wall_ids
        bodies, walls = self.world.crowd(body_ids), self.world.crowd(wall_ids)
        opposed = bodies[Team].name != walls[Team].name
        barbed, besieged = opposed & walls.has(Touch), opposed & walls.has(Target)
        return joined([(wall_ids[barbed], body_ids[barbed]), (body_ids[besieged], wall_ids[besieged])])

    def _give(self, givers: Crowd, takers: Crowd) -> None:
        touch, pickups, by_player = givers[Touch], givers.has(Pickup), takers.has(Player)
        givers.where(~pickups)[Touch].wait_ticks = whole_ticks(touch.every[~pickups])
        self.world.emit_many(Hurt, takers.ids, -touch.health, givers.ids)
        self.world.emit_many(Touched, givers.ids[by_player], touch.points[by_player])
        answered = by_player & givers.has(Health) & takers.has(Touch)
        self.world.emit_many(
            Hurt, givers.ids[answered], -takers[Touch].health[answered], takers.ids[answered]
        )
        self._take(givers.ids[pickups], takers.ids[pickups])

    def _take(self, pickups: Ints, players: Ints) -> None:
        for pickup, player in zip(pickups.tolist(), players.tolist(), strict=True):
            self.world.emit(fate_of(Taken, self.world, pickup, player))
