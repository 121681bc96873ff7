import pytest


class Table:
    """A game of Blocks, with short words for what tests do to it."""

    def __init__(self, game):
        self.game = game

    def __getitem__(self, key):
        assert list(self.game.mode.violations(self.game.world)) == []
        return self.game.state()[key]

    def tap(self, *actions, player=0):
        """All within one tick."""
        for action in actions:
            self.game.tap(action, player)
        self.game.step()
        return self

    def wait(self, ticks):
        self.game.step(ticks)
        return self

    @property
    def cells(self):
        return self["piece"]["cells"]

    @property
    def left(self):
        return min(column for column, _ in self.cells)

    @property
    def top(self):
        return min(row for _, row in self.cells)

    @property
    def pile(self):
        """The rows that hold something."""
        return [row for row in self["board"] if row.strip(".")]


@pytest.fixture
def blocks(play):
    """`blocks(rules, **keys)` starts a level. `piece` may be short, as in `("T", 1, 4, 17)`."""

    def start(rules="modern", *, seed=1, piece=None, **keys):
        if piece:
            keys["piece"] = {"name": piece[0], "turns": piece[1], "at": list(piece[2:])}
        return Table(play({"mode": "blocks", "rules": rules, **keys}, seed))

    return start
