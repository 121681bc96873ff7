"""Ten times the entities, at equal density."""

import gc
import math
import random
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.bench import Bench, in_turns, require
from benchmarks.cases.battle import ROUNDS, play_rounds, two_squares
from benchmarks.cases.zomzom import race
from benchmarks.horde.fight import Fight
from benchmarks.horde.fivefold import GameFight
from benchmarks.measurements import Measurement, compared
from game import Game
from game.level import Level
from systems.tiles.tools import ToolUsed

_TARGET = 13
_TOOLS = ("raise", "lower", "highlight", "remove", "remove_all")
_MOVES = 50


def tenfold(bench: Bench) -> Iterator[Measurement]:
    yield from _zomzom(bench)
    yield from _battle(bench)
    yield from _tiles(bench)


def _zomzom(bench: Bench) -> Iterator[Measurement]:
    fights = Fight(25_000, walls=True), Fight(2500, walls=True)
    with GameFight(bench, fights[0]) as large, GameFight(bench, fights[1]) as small:
        times = race(bench, large.step, small.step)
        require(large.tally().kills > 5 * small.tally().kills > 0, "the larger fight is not so much larger")
    memory = [_peak(partial(lambda fight: GameFight(bench, fight).close(), fight)) for fight in fights]
    yield from _figures("ZomZom", "25,000 chasers", "2,500", "a tick", times, memory)


def _battle(bench: Bench) -> Iterator[Measurement]:
    def a_round(level: Level) -> float:
        with Game(level, seed=1) as game:
            return play_rounds(bench, game)[1] / ROUNDS

    sides = [partial(a_round, bench.level(two_squares(size))) for size in (354, 112)]
    yield from _figures("Battle", "9,800 robots", "968", "a round", in_turns(5, *sides), [*map(_peak, sides)])


def _tiles(bench: Bench) -> Iterator[Measurement]:
    sides = []
    for tiles in (10_000, 1000):
        size = [round(side * math.sqrt(tiles / 1000)) for side in (960, 480)]
        level = bench.level({"mode": "tiles", "random_tiles": tiles, "size": size, "sides": [20, 80]})
        sides.append(partial(_a_move, bench, level, *size))
    yield from _figures("Tiles", "10,000 tiles", "1,000", "a move", in_turns(5, *sides), [*map(_peak, sides)])


def _a_move(bench: Bench, level: Level, width: int, height: int) -> float:
    """The mean time of a click, with each tool in turn. Each click adds an undo step."""
    rng, used = random.Random(1), list[ToolUsed]()
    with Game(level, seed=1) as game:

        def move() -> None:
            game.tap(_TOOLS[game.tick % len(_TOOLS)])
            game.click(rng.uniform(0, width), rng.uniform(0, height))
            game.step()
            used.extend(game.events_of(ToolUsed))

        spent = bench.milliseconds(move, _MOVES)
    require(len(used) > _MOVES / 2, "most clicks have reached no tile")
    return spent


def _peak(play: Callable[[], object]) -> float:
    """The most megabytes that Python and NumPy hold at once, from the start of a game through its play."""
    gc.collect()
    tracemalloc.start()
    try:
        play()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _figures(
    mode: str, many: str, few: str, step: str, times: list[list[float]], memory: list[float]
) -> Iterator[Measurement]:
    yield compared(f"{mode}, {many}: {step}", times[0], few, times[1], at_most=_TARGET)
    yield compared(f"{mode}, {many}: memory", memory[:1], few, memory[1:], unit="MB", at_most=_TARGET)
