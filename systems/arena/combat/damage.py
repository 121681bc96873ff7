"""Applies a tick's `Hurt` events to health."""

import numpy as np

from components import Health, Position
from components.arena.party import Downed
from components.arena.player import Dash, Perks, Player, Safety, factor
from components.arena.stages import Intermission
from components.time import ticks_in
from systems.arena.waves.strength import strength_now
from systems.core.event import Event
from systems.core.storage.table import Floats, Ints
from systems.core.system import System


class Hurt(Event):
    """A request to damage `entity`, from the entity `source`. An `amount` below 0 heals."""

    entity: int
    amount: float
    source: int


class Wounded(Event):
    """An entity's total damage in this tick, below 0 for healing. `source` dealt the largest hit."""

    entity: int
    amount: float
    source: int
    x: float
    y: float


class ApplyDamage(System):
    """Sums each entity's hits. Dashing and `Safety` block them, armour reduces them, healing is capped."""

    def process(self) -> None:
        for _, (safety,) in self.world.query(Safety):
            safety.left_ticks = max(safety.left_ticks - 1, 0)
        ids, amounts, sources = self.world.event_columns(Hurt)
        if not len(ids):
            return
        amounts = self._after_defences(ids, amounts.astype(np.float64))
        lands = ((amounts != 0) & self.world.crowd(ids).has(Health)).nonzero()[0]
        if not len(lands):
            return
        order = lands[np.lexsort((-amounts[lands], ids[lands]))]
        ids, amounts, sources = ids[order], amounts[order], sources[order]
        starts = ids.searchsorted(ids)
        first = (starts == np.arange(len(ids))).nonzero()[0]
        victims, totals = self.world.crowd(ids[first]), np.bincount(starts, amounts)[first]
        health, position = victims[Health], victims[Position]
        before = health.current
        health.current = np.maximum(np.minimum(before - totals, np.maximum(health.maximum, before)), 0.0)
        self.world.emit_many(Wounded, victims.ids, totals, sources[first], position.x, position.y)

    def _after_defences(self, ids: Ints, amounts: Floats) -> Floats:
        order = ids.argsort(kind="stable")
        hurt, ordered = set(ids.tolist()), ids[order]

        def hits_on(entity: int) -> Ints:
            own = order[ordered.searchsorted(entity) : ordered.searchsorted(entity, "right")]
            return own.compress(amounts[own] > 0)

        for entity, (perks, _) in self.world.query(Perks, Health):
            if entity in hurt:
                amounts[hits_on(entity)] /= factor(perks.armor)
        for entity, _ in self.world.query(Player):
            if entity in hurt:
                resting = self.world.has(entity, Intermission)
                amounts[hits_on(entity)] *= 0.0 if resting else strength_now(self.world).damage
        for entity, _ in self.world.query(Downed):
            amounts[ids == entity] = 0.0
        for entity, (dash,) in self.world.query(Dash):
            if entity in hurt and dash.left_ticks:
                amounts[hits_on(entity)] = 0.0
        for entity, (safety,) in self.world.query(Safety):
            if entity in hurt and len(hits := hits_on(entity)):
                if not safety.left_ticks:
                    safety.left_ticks = ticks_in(safety.seconds)
                    hits = np.delete(hits, amounts[hits].argmax())
                amounts[hits] = 0.0
        return amounts
