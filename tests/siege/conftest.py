import pytest

from components import Position
from components.well.well import Well
from systems.arena.factory import spawn_prefab

OPEN = ["......", "......", "..CC..", "..CC..", "......", "......"]
# It stands far off, so that a night lasts as long as a test needs.
STRAGGLER = {"prefab": "zombie", "position": [20, 20]}
# A world has only the prefabs that its level names, and tests put these in by hand.
EXTRAS = [{"prefab": prefab, "count": 0} for prefab in ("ram", "sprinter", "creeper", "lobber")]


class Site:
    """A game of Siege, played by cells."""

    def __init__(self, game):
        self.game, self.world = game, game.world

    def __getitem__(self, key):
        return self.game.state()[key]

    def at(self, column, row):
        return self.world.single(Well).centre_of(column, row)

    def slot(self, number=0):
        piece = next(piece for piece in self["tray"] if piece["slot"] == number)
        return piece["x"], piece["y"]

    def build(self, column, row, *, slot=0, turns=0):
        """An I is held by its second mino, and an O by its top left one."""
        self.game.move(*self.slot(slot))
        self.game.button_down()
        self.game.move(*self.at(column, row))
        for _ in range(turns):
            self.game.click(*self.at(column, row), "right")
        self.game.button_up()
        self.game.step()

    def nightfall(self):
        self.game.tap("start")
        self.game.step()

    def put(self, prefab, column, row):
        return spawn_prefab(self.world, prefab, Position(*self.at(column, row)))

    def held(self):
        return [piece["name"] for piece in self["tray"] if piece["held"]]


@pytest.fixture
def site(play):
    def start(ground=OPEN, *, pieces=3, spawn=(STRAGGLER,), **keys):
        nights = [{"pieces": pieces, "spawn": list(spawn)}, {"pieces": 2, "spawn": [STRAGGLER, *EXTRAS]}]
        usual = {
            "mode": "siege",
            "ground": ground,
            "bag": "I",
            "stages": nights,
            "player": {"position": [900, 700]},
        }
        return Site(play(usual | keys))

    return start
