import pytest


class Yard:
    """A game in an arena of 1280 by 720 that holds only what a test puts there."""

    def __init__(self, game):
        self.game = game
        self.world = game.world

    def __getattr__(self, name):
        return getattr(self.game, name)

    @property
    def player(self):
        return self.game.state()["player"]

    @property
    def score(self):
        return self.game.progress.score

    def all(self, prefab):
        return [entity for entity in self.game.state()["entities"] if entity["prefab"] == prefab]

    def one(self, prefab):
        (entity,) = self.all(prefab)
        return entity

    def part(self, prefab, kind):
        entity = self.player if prefab == "player" else self.one(prefab)
        return self.world.get(entity["id"], kind)


@pytest.fixture
def yard(play):
    def start(*spawn, seed=1, **keys):
        level = {"mode": "zomzom", "stages": [{"spawn": list(spawn)}]} | keys
        return Yard(play(level, seed=seed))

    return start


@pytest.fixture
def classic(play):
    return Yard(play("zomzom/classic", seed=1))
