"""Measures which skills a level needs: how the bot fares with each one switched off.

`python -m game.modes.siege.balance RUNS LEVEL...` prints a row for each level and style of play.
"""

import argparse
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from components.core.progress import Status
from components.time import TICKS_PER_SECOND
from game import Game, load_level
from game.level import Level
from game.modes.siege.bot import SiegeBot

STYLES: Mapping[str, Mapping[str, bool]] = MappingProxyType({
    "only shoots": {"builds": False},
    "only builds": {"shoots": False},
    "no lines": {"blasts": False},
    "buys nothing": {"buys": False},
    "does all": {},
})  # fmt: skip
_MOST_MINUTES = 30


class Outcome(NamedTuple):
    """`status` is "playing" if the game was cut short."""

    status: Status
    nights_held: int
    minutes: float


def outcome(level: Level, style: str, seed: int, nights: int | None = None) -> Outcome:
    """One bot game: to its end, or until it has held this many nights."""
    with Game(level, seed, journal=False) as game:
        game.attach(SiegeBot(game, **STYLES[style]))
        held, minutes = 0, 0.0
        while game.status == "playing" and held != nights and minutes < _MOST_MINUTES:
            game.step()
            held, minutes = int(game.progress.counts.get("stages", 0)), game.tick / TICKS_PER_SECOND / 60
        return Outcome(game.status, held, minutes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=int)
    parser.add_argument("levels", nargs="+")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--style", action="append", choices=STYLES, help="By default, every one.")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=CHOICE")
    asked = parser.parse_args()
    options = {name: choice for name, _, choice in (each.partition("=") for each in asked.option)}
    print("| Level | Style | Won | Nights held | Minutes |\n|---|---|---|---|---|")
    for name in asked.levels:
        level, seeds = (
            load_level(name, options=options),
            range(asked.first_seed, asked.first_seed + asked.runs),
        )
        for style in asked.style or STYLES:
            ends = [outcome(level, style, seed) for seed in seeds]
            won = sum(end.status == "won" for end in ends)
            nights = ", ".join(str(end.nights_held) for end in ends)
            minutes = ", ".join(f"{end.minutes:.1f}" for end in ends)
            print(f"| `{name}` | {style} | {won} of {len(ends)} | {nights} | {minutes} |", flush=True)


if __name__ == "__main__":
    main()
