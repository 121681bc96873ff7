"""The fight in the shipped `Game`, with every system of ZomZom running."""

import numpy as np

from benchmarks.bench import Bench
from benchmarks.horde.fight import Fight, FightCounts, FightState
from components import Health, Position, Velocity
from components.arena.behaviour import Chase
from components.arena.combat import Bullet, Shoots
from game import Game
from systems.arena.player.seats import player_of

# Long enough for the first bullets to reach the horde.
WARM_UP_TICKS = 75


class GameFight(Game):
    def __init__(self, bench: Bench, fight: Fight) -> None:
        super().__init__(bench.level(fight.level()), seed=1)
        self.press("right")
        for _ in range(WARM_UP_TICKS):
            self.step()
        self._earlier_kills = self.progress.counts.get("kills", 0)

    def tally(self) -> FightCounts:
        kills = self.progress.counts.get("kills", 0) - self._earlier_kills
        return FightCounts(len(self.world.columns(Chase)), len(self.world.columns(Bullet)), int(kills))

    def moment(self) -> FightState:
        player = player_of(self.world)
        at, chasers, shots = self.world.get(player, Position), *map(self.world.columns, (Chase, Bullet))
        return FightState(
            (at.x, at.y),
            self.world.get(player, Shoots).angle,
            np.column_stack(
                [chasers[Position].x, chasers[Position].y, chasers[Chase].speed, chasers[Health].current]
            ),
            np.column_stack([shots[Position].x, shots[Position].y, shots[Velocity].x, shots[Velocity].y]),
        )
