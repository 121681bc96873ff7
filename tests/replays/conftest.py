"""Games to record, and the command line to run in this process."""

import pytest

from game.cli import main
from game.replay import Recorder
from game.testing import Monkey
from systems.judging import Judging

# Tall, so that random play lasts.
WELL = {"mode": "blocks", "title": "Deep well", "height": 40}


@pytest.fixture
def recorded(play):
    """A game played at random, and its hash at each tick."""

    def record(level=WELL, ticks=300, seed=4):
        game = play(level, seed=seed)
        recorder, hashes = Recorder(game), [game.hash]
        game.attach(Monkey(seed, rate=0.2))
        for _ in range(ticks):
            game.step()
            hashes.append(game.hash)
        assert game.status == "playing"
        return recorder.replay(), hashes

    return record


@pytest.fixture
def fivefold(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives its exit status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        return (ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def faulty_rule():
    """Makes every game raise in the middle of tick 100, until the test undoes the patch that it gets."""
    judge = Judging.process

    def process(self):
        if self.world.tick == 100:
            raise ZeroDivisionError("a faulty rule")
        judge(self)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Judging, "process", process)
        yield patch
