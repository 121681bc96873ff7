"""Going back in time, beside only going forward."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import mean

from benchmarks.bench import Bench, in_turns, require
from benchmarks.measurements import Measurement, compared
from components.core.commands import Command
from game import Game, load_level

_TICKS = 8
_ROLLBACKS_IN_A_SAMPLE = 10
_TURNS = 11
# Each level, and a tick by which its fight is well under way.
_FIGHTS = (("zomzom/survival", 3000), ("siege/crossfire", 2400), ("zomzom/horde", 600))


def beside_plain_ticks(bench: Bench) -> Iterator[Measurement]:
    for name, start in _FIGHTS:
        yield _measure(bench, name, start)


def _measure(bench: Bench, name: str, start: int) -> Measurement:
    level, commands = load_level(name), defaultdict[int, list[Command]](list)
    with Game(level, seed=1) as game:
        assert game.mode.bot
        game.attach(game.mode.bot(game))
        game.step(start + _TURNS * _ROLLBACKS_IN_A_SAMPLE * _TICKS)
        for tick, command in game.journal:
            commands[tick].append(command)

    def play(game: Game, ticks: int = _TICKS) -> None:
        for _ in range(ticks):
            for command in commands[game.tick]:
                game.submit(command)
            game.step()

    with Game(level, seed=1) as plain, Game(level, seed=1) as rolling:
        play(plain, start)
        play(rolling, start)
        saved = rolling.save_state()
        loads: list[float] = []
        saves: list[float] = []

        def save() -> None:
            nonlocal saved
            saved = rolling.save_state()

        def roll_back() -> float:
            # The wrong guess: that no command came.
            rolling.step(_TICKS)
            loads.append(bench.milliseconds(lambda: rolling.load_state(saved)))
            ticks = bench.milliseconds(lambda: play(rolling))
            saves.append(bench.milliseconds(save))
            return loads[-1] + ticks + saves[-1]

        ours, theirs = in_turns(
            _TURNS,
            lambda: mean(roll_back() for _ in range(_ROLLBACKS_IN_A_SAMPLE)),
            lambda: bench.milliseconds(lambda: play(plain), _ROLLBACKS_IN_A_SAMPLE),
        )
        require(plain.status == "playing", f"{name} has ended")
        require(rolling.hash == plain.hash, "the games differ")
        note = f"{len(plain.world):,} entities; a load takes {mean(loads):.2f} ms, a save {mean(saves):.2f}"
    title = f"Load, {_TICKS} ticks and a save, in {name}"
    return compared(title, ours, f"{_TICKS} plain ticks", theirs, at_most=1.5, note=note)
