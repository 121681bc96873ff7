"""The later levels need both skills. That the whole bot wins them is tested with every other level's goal."""

import pytest

from game.modes.siege.balance import outcome


@pytest.mark.parametrize("style", ["only shoots", "only builds"])
@pytest.mark.parametrize("level", ["siege/over-the-top", "siege/the-siege-lord"])
def test_one_skill_alone_loses(level, style):
    assert outcome(level, style, seed=1) == "lost"


def test_both_skills_together_win():
    assert outcome("siege/over-the-top", "does all", seed=1) == "won"
