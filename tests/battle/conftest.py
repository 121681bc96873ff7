import pytest

from components import Health, Position


class Skirmish:
    """A small battle whose robots do only what they are told."""

    def __init__(self, game):
        self.game, self.world = game, game.world
        self.ids = [entity for entity, _ in self.world.query(Health)]

    def round(self, **orders):
        """Fights one round. An army that is given no orders waits."""
        for army in self.game.state()["armies"]:
            words = orders.get(army["name"], "w " * army["alive"])
            self.game.send("orders", {"army": army["name"], "orders": words})
        self.game.step()

    def health(self):
        return [self.world.get(robot, Health).current if robot in self.world else None for robot in self.ids]

    def cell(self, number):
        return tuple(self.world.grid.cell_of(self.world.get(self.ids[number], Position)))


@pytest.fixture
def skirmish(play):
    """`skirmish(Red=[(0, 0)], Blue=[{"cell": [1, 0], "health": 5}])`; other keys are the level's."""

    def start(seed=1, **keys):
        armies = [
            {
                "name": name,
                "robots": [{"cell": list(each)} if isinstance(each, tuple) else each for each in robots],
            }
            for name, robots in keys.items()
            if name.istitle()
        ]
        level = {key: value for key, value in keys.items() if not key.istitle()}
        return Skirmish(play({"mode": "battle", "armies": armies} | level, seed=seed))

    return start
