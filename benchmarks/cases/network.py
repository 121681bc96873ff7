"""What a game across a network costs one of four players, at 150 ms of round trip and 30 ms of jitter."""

from collections.abc import Iterator, Sequence
from functools import partial
from statistics import mean, quantiles

from websockets.extensions.permessage_deflate import PerMessageDeflate
from websockets.frames import Frame, Opcode

from benchmarks.bench import Bench, require
from benchmarks.measurements import Measurement
from components.time import TICKS_PER_SECOND
from game import load_level
from game.net.match import Match
from game.net.shared_game import SharedGame
from game.unattended import seat_bot
from tools.simulated_network import FRAME, SimulatedNetwork, Wire

_PLAYERS = 4
_SECONDS = 10
# Each level, and the seconds after which its fight is under way.
_FIGHTS = (("blocks/versus-match", 5), ("zomzom/survival", 10), ("siege/crossfire", 10))


def four_players(bench: Bench) -> Iterator[Measurement]:
    for name, start in _FIGHTS:
        yield from _measure(bench, name, start)


def _measure(bench: Bench, name: str, start: int) -> Iterator[Measurement]:
    with SimulatedNetwork(load_level(name), _PLAYERS) as network:
        guest, *_ = [network.join(bot=seat > 0) for seat in range(_PLAYERS)]
        network.run_until(lambda: guest.match)
        match, wire = guest.match, guest.link
        assert match and isinstance(wire, Wire) and network.host.referee
        network.guests.remove(guest)
        bot = seat_bot(match.game, 0)

        def frame(match: Match) -> float:
            network.frame()
            # Untimed, as a person's thinking is.
            bot(match.game)
            return bench.milliseconds(partial(guest.update, network.now)) + bench.milliseconds(
                partial(match.update, FRAME)
            )

        for _ in range(start * TICKS_PER_SECOND):
            frame(match)
        first, replayed = match.game.tick, match.prediction.replayed
        sent, received = len(wire.sent), len(wire.peer.sent)
        frames = [frame(match) for _ in range(_SECONDS * TICKS_PER_SECOND)]
        ticks, replayed = match.game.tick - first, match.prediction.replayed - replayed
        require(match.game.status == "playing", f"{name} has ended")
        require(not any("differed" in each for each in network.news), "games differ")
        plain = _plain_tick(bench, network.host.referee.game, first)
    up, down = (
        _on_the_wire(wire.sent, sent, masked=True),
        _on_the_wire(wire.peer.sent, received, masked=False),
    )
    yield Measurement(
        f"Traffic of one player in four, in {name}", up + down, "bytes/s", note=f"{up:,.0f} of them sent"
    )
    slow = quantiles(frames, n=100)[-1]
    note = (
        f"{replayed / ticks:.1f} ticks replayed a tick; 99th percentile {slow:.1f} ms; "
        f"{ticks / _SECONDS:.1f} ticks a second"
    )
    title = f"A frame's prediction and rollback, in {name}"
    yield Measurement(title, mean(frames), "ms", "a plain tick", plain, mean(frames) / plain, note=note)


def _plain_tick(bench: Bench, played: SharedGame, first: int) -> float:
    """The mean cost of the same ticks, with no network."""
    commands = list(played.journal)
    ticks = [[command for at, command in commands if at == tick] for tick in range(played.tick)]
    with SharedGame(played.level, played.seed) as game:
        costs = [bench.milliseconds(partial(game.play, each)) for each in ticks]
        require(game.hash == played.hash, "games differ")
    return mean(costs[first:])


def _on_the_wire(messages: Sequence[bytes], first: int, *, masked: bool) -> float:
    """Bytes a second of websocket frames, compressed as websockets does by default."""
    deflate = PerMessageDeflate(False, False, 12, 12, {"memLevel": 5})
    frames = [Frame(Opcode.BINARY, data).serialize(mask=masked, extensions=[deflate]) for data in messages]
    return sum(map(len, frames[first:])) / _SECONDS
