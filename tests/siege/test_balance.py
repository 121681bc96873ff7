"""The later levels need every skill. That the whole bot wins them is tested with every other level's goal."""

import pytest

from game import load_level
from game.modes.siege.balance import outcome

# The Long Winter was tuned on seed 1 alone.
UNSEEN_SEED = 902


pytestmark = pytest.mark.slow


@pytest.mark.parametrize("style", ["only shoots", "only builds"])
@pytest.mark.parametrize("level", ["siege/over-the-top", "siege/the-siege-lord"])
def test_one_skill_alone_loses(level, style):
    assert outcome(load_level(level), style, seed=1).status == "lost"


def test_both_skills_together_win():
    assert outcome(load_level("siege/over-the-top"), "does all", seed=1).status == "won"


@pytest.mark.parametrize("level", ["siege/over-the-top", "siege/twin-cores", "siege/the-siege-lord"])
def test_a_night_of_wights_is_lost_without_lines(level):
    usual, without = (outcome(load_level(level), style, seed=2) for style in ("does all", "no lines"))
    assert (usual.status, without.status) == ("won", "lost")


def test_the_long_winter_lasts_a_quarter_of_an_hour_and_is_lost_without_lines():
    level = load_level("siege/long-winter")
    usual, without = (outcome(level, style, UNSEEN_SEED) for style in ("does all", "no lines"))
    assert (usual.status, without.status) == ("won", "lost")
    assert usual.nights_held >= 12
    assert usual.minutes >= 15
