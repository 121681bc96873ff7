"""Measures which skills a level needs: how often the bot wins with each one switched off.

`python -m game.modes.siege.balance RUNS LEVEL...` prints a table, over the seeds from 1 to RUNS.
"""

import sys
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from components.core.progress import Status
from game import Game, load_level
from game.modes.siege.bot import SiegeBot
from game.unattended import play_out

STYLES: Mapping[str, Mapping[str, bool]] = MappingProxyType({
    "only shoots": {"builds": False},
    "only builds": {"shoots": False},
    "no lines": {"blasts": False},
    "does all": {},
})  # fmt: skip


def outcome(level: str, style: str, seed: int) -> Status:
    """The status at the end of one bot game. It is "playing" if ten minutes did not end it."""
    with Game(load_level(level), seed, journal=False) as game:
        game.attach(SiegeBot(game, **STYLES[style]))
        play_out(game)
        return game.status


def _print_table(runs: int, levels: Sequence[str]) -> None:
    print(f"| Level | {' | '.join(style.capitalize() for style in STYLES)} |\n|{'---|' * (len(STYLES) + 1)}")
    for level in levels:
        cells = []
        for style in STYLES:
            ends = [outcome(level, style, seed) for seed in range(1, runs + 1)]
            cells.append(
                f"{ends.count('won')}" + f" ({ends.count('playing')} unfinished)" * ("playing" in ends)
            )
        print(f"| `{level}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3 or not sys.argv[1].isdecimal():
        sys.exit(__doc__)
    _print_table(int(sys.argv[1]), sys.argv[2:])
