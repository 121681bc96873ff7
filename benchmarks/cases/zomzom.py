"""One tick of a horde."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median, quantiles
from typing import get_args

import numpy as np

from benchmarks.bench import Bench, in_turns, require
from benchmarks.horde.bare_numpy import RENEWAL_TICKS, NumpyFight
from benchmarks.horde.fight import CHASER_RADIUS, Fight, FightCounts
from benchmarks.horde.fivefold import GameFight
from benchmarks.measurements import Measurement, compared
from components.arena.behaviour import Chase
from game import Game
from game.ui import garbage

TURNS = 11
# Each sample includes one rebuild of the flow field.
TICKS = RENEWAL_TICKS
# The sides use their own random numbers and differ in small rules, so their counts agree only roughly.
_AGREEMENT = 0.2
# Thinned, so that its walls and bullets fit within the limit of 100,000 entities too.
_LARGEST = Fight(95_000, walls=True, thinning=3)


def race(bench: Bench, *steps: Callable[[], object], turns: int = TURNS) -> list[list[float]]:
    """Milliseconds a tick, for each side."""
    return in_turns(turns, *(partial(bench.milliseconds, step, TICKS) for step in steps))


def same_work(fight: Fight, ours: FightCounts, theirs: FightCounts, ticks: int) -> str:
    """Checks that both sides did the same work, and describes ours."""
    require(ours.chasers == theirs.chasers == fight.chasers, f"chasers are missing: {ours}, {theirs}")
    require(
        ours.bullets >= fight.chasers / 10 / fight.thinning * (1 - _AGREEMENT), f"too few bullets fly: {ours}"
    )
    for mine, other in zip(ours, theirs, strict=True):
        require(mine and abs(mine - other) <= _AGREEMENT * mine, f"the fights differ: {ours}, {theirs}")
    return f"{ours.bullets:,} bullets in flight, {ours.kills / ticks:.1f} deaths and spawns a tick"


def beside_sprites(bench: Bench) -> Iterator[Measurement]:
    # Imported here to keep arcade out of the other cases.
    from benchmarks.horde.sprites import Hashed, SpriteFight

    fight = Fight(5000)
    with GameFight(bench, fight) as game:
        ways = [SpriteFight(fight, game.moment(), hashed) for hashed in get_args(Hashed)]
        best = min(ways, key=lambda way: min(bench.milliseconds(way.step) for _ in range(3))).hashed
        del ways
        sprites = SpriteFight(fight, game.moment(), best)
        ours, theirs = race(bench, game.step, sprites.step)
        note = same_work(fight, game.tally(), sprites.tally(), TURNS * TICKS)
    against = f"arcade sprites, hashing {best}"
    yield compared("A tick of 5,000 chasers", ours, against, theirs, times_faster=12, note=note)


def beside_the_floor(bench: Bench) -> Iterator[Measurement]:
    yield _beside_numpy(bench, Fight(5000, walls=True), at_most=3)
    yield _beside_numpy(bench, Fight(20_000, walls=True), at_most=2)


def _beside_numpy(bench: Bench, fight: Fight, at_most: float) -> Measurement:
    with GameFight(bench, fight) as game:
        floor = NumpyFight(fight, game.moment())
        ours, theirs = race(bench, game.step, floor.step)
        note = same_work(fight, game.tally(), floor.tally(), TURNS * TICKS)
    note += f"; {median(ours) * 60 / 1000:.0%} of a 60 Hz tick"
    title = f"A tick of {fight.chasers:,} with walls, spreading and paths"
    return compared(title, ours, "bare NumPy", theirs, at_most=at_most, note=note)


def largest(bench: Bench) -> Iterator[Measurement]:
    yield _beside_numpy(bench, _LARGEST, at_most=2)
    large, small = Fight(_LARGEST.chasers), Fight(_LARGEST.chasers // 10)
    ours, theirs = in_turns(3, partial(_start, bench, large), partial(_start, bench, small))
    title = f"Starting a level of {large.chasers:,} chasers"
    yield compared(title, ours, f"{small.chasers:,}", theirs, at_most=13)


def _start(bench: Bench, fight: Fight) -> float:
    """Milliseconds to load the level and set up its game."""
    games: list[Game] = []
    spent = bench.milliseconds(lambda: games.append(Game(bench.level(fight.level()), seed=1)))
    with games[0] as game:
        require(len(game.world.columns(Chase)) > 0.99 * fight.chasers, "chasers are missing")
    return spent


def worst_tick(bench: Bench) -> Iterator[Measurement]:
    """Each tick does the same work in every run, so its least time leaves out the machine's own stalls."""
    fight = Fight(20_000, walls=True)
    ticks = np.min([_each_tick(bench, fight) for _ in range(3)], axis=0).tolist()
    title, note = (
        "The worst tick in 600, with 20,000",
        f"99th percentile {quantiles(ticks, n=100)[98]:.1f} ms",
    )
    yield compared(title, [max(ticks)], "the median tick", [median(ticks)], at_most=2.5, note=note)


def _each_tick(bench: Bench, fight: Fight) -> list[float]:
    """Garbage is collected as it is in the window."""
    garbage.defer()
    try:
        with GameFight(bench, fight) as game:
            pacer, numbering = garbage.Pacer(), game.world.table.numbering

            def tick() -> None:
                game.step()
                pacer.after_tick(game.world.next_id)

            tick()
            times = [bench.milliseconds(tick) for _ in range(600)]
            require(game.world.table.numbering is not numbering, "the table was never compacted")
            return times
    finally:
        garbage.resume()


def crowded(bench: Bench) -> Iterator[Measurement]:
    """Chasers that spread pack round the player; those that do not, stack up on the very spot."""
    for walls, manner in ((True, "packed round"), (False, "stacked on")):
        with (
            GameFight(bench, Fight(5000, walls, heaped=True)) as heap,
            GameFight(bench, Fight(5000, walls)) as field,
        ):
            heaped, spread = race(bench, heap.step, field.step)
            near, far, tally = _distance(heap), _distance(field), heap.tally()
        # True if the nearer half have more body area than the ground that they stand on.
        overlapping = near**2 < 2500 * CHASER_RADIUS**2
        require(tally.chasers == 5000 and tally.kills and overlapping, f"no heap: {near}, {tally}")
        note = f"half are within {near:,.0f} pixels of the player, against {far:,.0f}"
        yield compared(
            f"A tick of 5,000 {manner} the player", heaped, "spread out", spread, at_most=3, note=note
        )


def _distance(game: GameFight) -> float:
    moment = game.moment()
    return float(np.median(np.hypot(*(moment.chasers[:, :2] - moment.player).T)))
