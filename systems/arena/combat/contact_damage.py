"""Damage, healing and pickups on contact."""

import numpy as np

from components import Health, Team
from components.arena.behaviour import Spread
from components.arena.combat import Bullet, Solid, Touch
from components.arena.player import Player
from components.arena.roles import Pickup, Target
from systems.arena.combat.damage import Hurt
from systems.arena.combat.removal_events import Taken, removal_event
from systems.arena.navigation.wall_sliding import Bumped
from systems.arena.player.seats import (
    party_of,
)
from systems.collision import Collided
from systems.core.event import Event
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Ints
from systems.core.system import System
from systems.core.timers import whole_ticks
from systems.geometry.broad_phase import Pairs, joined


class Touched(Event):
    """The player has been given an entity's `touch`."""

    entity: int
    points: float


class ContactDamage(System):
    """`Touch` changes health on contact, and again at intervals while the contact lasts.

    If the player has a `Touch`, it hits back each time. Only the player takes pickups.
    """

    def process(self) -> None:
        waiting = self.world.select(Touch, lambda touch: touch.wait_ticks > 0)
        contacts = self._contacts()
        left = np.maximum(contacts[0][Touch].wait_ticks - 1, 0) if contacts else np.empty(0)
        if len(waiting):
            # Losing contact resets the wait, except with `Spread`: a crowd makes and breaks contact often.
            waiting[Touch].wait_ticks = (waiting[Touch].wait_ticks - 1) * waiting.has(Spread)
        if contacts:
            givers, takers = contacts
            givers[Touch].wait_ticks = left
            if (due := left == 0).any():
                self._give(givers.where(due), takers.where(due))

    def _contacts(self) -> tuple[Crowd, Crowd] | None:
        """Two parallel crowds: the entities that give a touch, and those that receive it."""
        a, b, _ = self.world.event_columns(Collided)
        with_walls = self._with_walls()
        if not len(a) and not len(with_walls[0]):
            return None
        giver_ids, taker_ids = joined([(a, b), (b, a), with_walls])
        givers, takers = self.world.crowd(giver_ids), self.world.crowd(taker_ids)
        counts = np.where(givers.has(Pickup), takers.has(Player), givers.has(Touch) & takers.has(Health))
        places = (counts & ~(givers.has(Bullet) | givers.has(Player))).nonzero()[0]
        if len(places) > 1 and party_of(self.world):
            # A pickup that several touch at once goes to one of them.
            first = np.isin(np.arange(len(places)), np.unique(giver_ids[places], return_index=True)[1])
            places = places[first | ~givers.has(Pickup)[places]]
        return (givers.where(places), takers.where(places)) if len(places) else None

    def _with_walls(self) -> Pairs:
        """A wall's `Touch` affects bodies that bump it. Theirs affects the wall only if it is a `Target`."""
        body_ids, wall_ids = self.world.event_columns(Bumped)
        if not len(body_ids) or not (
            len(self.world.columns(Solid, Touch)) or self.world.query(Target, Solid)
        ):
            return body_ids[:0], wall_ids[:0]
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
            self.world.emit(removal_event(Taken, self.world, pickup, player))
