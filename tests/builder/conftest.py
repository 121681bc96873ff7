import pytest


class Table:
    """A Builder game, handled as a player would and read through `state()`."""

    def __init__(self, game):
        self.game = game
        self.size = game.state()["mino_size"]

    def __getitem__(self, key):
        return self.game.state()[key]

    @property
    def models(self):
        return {piece["name"]: piece for piece in self["pieces"] if piece["model"]}

    @property
    def copies(self):
        return [piece for piece in self["pieces"] if not piece["model"]]

    def cell(self, column, row):
        x, y = self["target"]["origin"]
        return x + (column + 0.5) * self.size, y + (row + 0.5) * self.size

    def drag(self, start, end):
        self.game.drag(start, end)
        self.game.step()

    def turn(self, point):
        self.game.click(*point, "right")
        self.game.step()

    def tap(self, action):
        self.game.tap(action)
        self.game.step()

    def take(self, name, to, turns=0, flip=False):
        """Carries a new copy by its first mino, turning it on the way."""
        self.game.move(*self.models[name]["minos"][0])
        self.game.button_down()
        self.game.move(*to)
        if flip:
            self.game.tap("flip")
        for _ in range(turns):
            self.game.click(*to, "right")
        self.game.button_up()
        self.game.step()

    def put(self, name, column, row, **how):
        self.take(name, self.cell(column, row), **how)


@pytest.fixture
def table(play):
    def start(level="builder/sandbox", seed=1, **keys):
        return Table(play({"mode": "builder", **keys} if keys else level, seed=seed))

    return start
