"""A measure of how hard a run was."""

from components.player import Player
from components.progress import Progress
from systems.system import System
from systems.wounding import Wounded


class Tallying(System):
    """The damage that the player takes is counted, for `playtest` to report."""

    def process(self) -> None:
        ids, amounts = self.world.event_columns(Wounded)[:2]
        for player, _ in self.world.query(Player) if len(ids) else ():
            for amount in amounts[(ids == player) & (amounts > 0)].tolist():
                self.world.single(Progress).count("damage", amount)
