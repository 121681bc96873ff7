"""Counts the damage that the player takes."""

from components.arena.player import Player
from components.core.progress import Progress
from systems.arena.combat.damage import Wounded
from systems.core.system import System


class DamageStats(System):
    """The damage that the player takes is counted, for `playtest` to report."""

    def process(self) -> None:
        ids, amounts = self.world.event_columns(Wounded)[:2]
        for player, _ in self.world.query(Player) if len(ids) else ():
            for amount in amounts[(ids == player) & (amounts > 0)].tolist():
                self.world.single(Progress).count("damage", amount)
