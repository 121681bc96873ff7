"""Answers `solve`: the fewest moves that make the picture, and how many such solutions there are."""

import time

from components.tiles.puzzle import Click, GoalPicture
from game.engine import Game
from game.mode import Verdict
from game.modes.tiles.state import click_data
from game.wording import counted
from systems.tiles.hints import search_from_here
from systems.tiles.search import WORK_PER_TICK


def solve(game: Game, count: bool, seconds: float) -> Verdict:
    """Solves from the stack as it lies."""
    if not game.world.query(GoalPicture):
        raise ValueError('This level has no "target", so there is nothing to solve.')
    search, deadline = search_from_here(game.world), time.monotonic() + seconds
    while not search.work_until(search.work + WORK_PER_TICK):
        if time.monotonic() >= deadline:
            return Verdict(None)
    if search.solution is None:
        return Verdict(False, 0 if count else None)
    picture, (clicks, ways) = game.world.single(GoalPicture), search.solution
    lines = [f"{number}. {_in_words(picture, click)}" for number, click in enumerate(clicks, 1)]
    return Verdict(
        True,
        ways if count else None,
        [click_data(picture, click) for click in clicks],
        (f"Par is {counted(len(clicks), 'move')}.", *lines),
        summary=f"and par is {counted(len(clicks), 'move')}",
    )


def _in_words(picture: GoalPicture, click: Click) -> str:
    patch = picture.patches[click.tile]
    return f"{click.tool} at ({click.x}, {click.y}): {patch.name or patch}"
