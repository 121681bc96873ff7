"""The fight: a horde closes in on a player who strolls and fires all round, every tick.

Two hits kill a chaser, and another comes from the rim. A bullet crosses the clearing round the player in
about a second, which keeps one in flight for every ten chasers.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from systems.core.storage.table import Floats, Mask

CELL = 40
CHASER_RADIUS, PLAYER_RADIUS, BULLET_RADIUS = 11, 15, 4
SLOWEST, FASTEST = 45, 85
HEALTH, DAMAGE = 20, 10
STROLL = 80
TURN_DEGREES = 7
# The size of a fight of 5,000, in cells. Others keep its density.
_COLUMNS, _ROWS, _CLEARING = 100, 72, 30
_CHASERS_PER_SHOT = 625
_HEAP = 600


@dataclass(frozen=True, slots=True)
class Fight:
    """With `walls`, chasers also spread and find paths.

    Args:
        heaped: Whether they all start, and come back, right beside the player.
        thinning: How many times fewer bullets there are, and how many times farther apart the walls stand.
    """

    chasers: int
    walls: bool = False
    heaped: bool = False
    thinning: int = 1

    @property
    def scale(self) -> float:
        return math.sqrt(self.chasers / 5000)

    @property
    def size(self) -> tuple[int, int]:
        return round(_COLUMNS * self.scale) * CELL, round(_ROWS * self.scale) * CELL

    @property
    def shots(self) -> int:
        """Bullets fired in each tick."""
        return self.chasers // (_CHASERS_PER_SHOT * self.thinning)

    @property
    def bullet_speed(self) -> float:
        return 600 * self.scale

    def wall_cells(self) -> Mask:
        """Staggered walls three cells long, everywhere but in the clearing and along the rim."""
        width, height = self.size
        row, column = np.indices((height // CELL, width // CELL))
        down, across = 6 * self.thinning, 8 * self.thinning
        walls: Mask = (row % down == 3) & ((column + row // down * across // 2) % across < 3) & self.walls
        from_centre = np.maximum(abs(column * CELL - width / 2), abs(row * CELL - height / 2))
        walls[from_centre < _CLEARING * CELL * self.scale / 2] = False
        walls[-2:] = walls[:, :2] = walls[:, -2:] = False
        return walls

    def level(self) -> dict[str, Any]:
        gun = {"prefab": "shot", "every": 1 / 60, "pellets": self.shots, "fan": 360, "turn": TURN_DEGREES}
        chaser = {
            "extends": "zombie",
            "shape": {"radius": CHASER_RADIUS},
            "health": HEALTH,
            "chase": {"speed": {"between": [SLOWEST, FASTEST]}},
        }
        shot = {"extends": "bullet", "bullet": {"speed": self.bullet_speed}, "touch": {"health": -DAMAGE}}
        return {
            "mode": "zomzom",
            "cell_size": CELL,
            "map": ["".join(".#"[wall] for wall in row) for row in self.wall_cells().tolist()],
            "player": {"health": 1_000_000, "walks": STROLL, "touch": None, "shoots": gun},
            "prefabs": {
                "chaser": chaser | ({"spread": {}, "pathfind": {}} if self.walls else {}),
                "shot": shot,
            },
            "stages": [{"spawn": [{"prefab": "chaser"} | spawn for spawn in self._spawns()]}],
        }

    def _spawns(self) -> list[dict[str, Any]]:
        width, height = self.size
        refill = {"count": 2 * self.shots, "after": 1 / 60, "every": 1 / 60, "limit": self.chasers}
        if self.heaped:
            heap = {"area": [(width - _HEAP) / 2, (height - _HEAP) / 2, _HEAP, _HEAP]}
            return [heap | {"count": self.chasers}, heap | refill]
        side = _CLEARING * CELL * self.scale
        across, down = (width - side) / 2, (height - side) / 2
        bands = [
            [0, 0, width, down],
            [0, height - down, width, down],
            [0, down, across, side],
            [width - across, down, across, side],
        ]
        density = self.chasers / (width * height - side * side)
        opening = [{"area": band, "count": int(band[2] * band[3] * density)} for band in bands]
        return [*opening, refill | {"rim": True}]


class FightState(NamedTuple):
    """A fight in progress, which each peer starts from. Each array has a row for each body."""

    player: tuple[float, float]
    aim_degrees: int
    # x, y, speed, health
    chasers: Floats
    # x, y, and velocity across and down
    bullets: Floats


class FightCounts(NamedTuple):
    """The counts that show whether two implementations did the same work."""

    chasers: int
    bullets: int
    kills: int
