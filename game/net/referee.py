"""`Referee`: the host's own copy of a match, which decides the tick and the order of every command."""

import json
from collections import defaultdict, deque
from collections.abc import Collection

import msgspec

from components.core.commands import Command, Controls
from game.commands import letting_go, to_data
from game.level import Level
from game.net.protocol import MOST_TICKS_AHEAD, CommandData, Input, ProtocolError, Ticks, encoded
from game.net.shared_game import SharedGame
from game.replay import Recorder
from game.unattended import seat_bot

# A player who is this far behind another is no longer waited for.
STALL_SECONDS = 2.0
_MOST_PAST_BYTES = 8 * 2**20


class Referee:
    """A tick is played once every seat that is keeping up has sent its commands for it.

    So a command acts in the very tick in which its player saw it act. Only a stalled seat's come late.
    """

    def __init__(self, level: Level, seed: int | None, last_tick: int, bots: Collection[int] = ()) -> None:
        self.game = SharedGame(level, seed)
        self.recorder = Recorder(self.game)
        self.last_tick = last_tick
        self._bots = {seat: seat_bot(self.game, seat) for seat in sorted(bots)}
        # For each seat with a player, the tick before which all its commands are here.
        self._reached = {seat: 0 for seat in range(self.game.players) if seat not in bots}
        self.stalled: set[int] = set()
        self._letting_go: set[int] = set()
        self._waiting: dict[int, dict[int, list[Command]]] = defaultdict(lambda: defaultdict(list))
        # When the foremost player reached each tick.
        self._leads: deque[tuple[float, int]] = deque()
        self._hashed = -1
        self._past: bytearray | None = bytearray()

    @property
    def over(self) -> bool:
        return self.game.status != "playing" or self.game.tick >= self.last_tick

    def slack(self, seat: int | None) -> int:
        return self._reached[seat] - self.game.tick if seat in self._reached else 0

    def take(self, seat: int, sent: Input, now: float) -> None:
        """Raises `ProtocolError` for commands that the seat may not send."""
        first, game = self._reached[seat], self.game
        if not first <= sent.tick <= game.tick + MOST_TICKS_AHEAD:
            raise ProtocolError("Commands came for the wrong tick.")
        for tick, data in sent.commands:
            if not first <= tick < sent.tick:
                raise ProtocolError("Commands came for the wrong tick.")
            commands, first = game.read_commands(data), tick + 1
            if not all(each.player == seat and game.allows(each) for each in commands):
                raise ProtocolError("A player can command only their own seat.")
            self._waiting[max(tick, game.tick)][seat] += commands
        self._reached[seat] = sent.tick
        if sent.tick > game.tick:
            self.stalled.discard(seat)
        if not self._leads or sent.tick > self._leads[-1][1]:
            self._leads.append((now, sent.tick))

    def vacate(self, seat: int) -> None:
        """The seat's player has gone. Its keys come up, and play goes on."""
        self._reached.pop(seat, None)
        self._letting_go.add(seat)
        self.stalled.discard(seat)
        for seats in self._waiting.values():
            seats.pop(seat, None)

    def admit(self, seat: int) -> None:
        """A player is being sent the present state. One who is new is waited for once they catch up."""
        if seat not in self._reached:
            self._reached[seat] = self.game.tick
            self.stalled.add(seat)

    def advance(self, now: float) -> Ticks | None:
        """Plays the ticks that can be played, if there are any."""
        self._notice_stalls(now)
        game, played = self.game, []
        first = game.tick
        until = min((tick for seat, tick in self._reached.items() if seat not in self.stalled), default=first)
        while game.tick < until and not self.over:
            if commands := self._commands():
                played.append((game.tick, [to_data(each) for each in commands]))
                self._remember(*played[-1])
            game.play(commands)
        if game.tick == first:
            return None
        hashes = [each for each in game.journal.checkpoints[-2:] if each[0] > self._hashed]
        self._hashed = game.journal.checkpoints[-1][0]
        return Ticks(game.tick, played, hashes)

    def state(self) -> str:
        return json.dumps(self.game.snapshot(), separators=(",", ":"))

    def past(self) -> msgspec.Raw | None:
        """Every command so far as a JSON list, which costs no time to send; None if they are too many."""
        return None if self._past is None else msgspec.Raw(b"[" + self._past[:-1] + b"]")

    def _remember(self, tick: int, commands: list[CommandData]) -> None:
        if self._past is not None:
            self._past += b"".join(encoded((tick, data)) + b"," for data in commands)
            if len(self._past) > _MOST_PAST_BYTES:
                self._past = None

    def _commands(self) -> list[Command]:
        game = self.game
        seats = self._waiting.pop(game.tick, {})
        for seat in [each for each in self._letting_go if self.slack(each) <= 0]:
            self._letting_go.remove(seat)
            seats[seat] = letting_go(game.world.single(Controls).players[seat], seat) + seats.get(seat, [])
        for seat, bot in self._bots.items():
            bot(game)
            seats[seat] = game.take_commands(seat)
        return [command for seat in sorted(seats) for command in seats[seat]]

    def _notice_stalls(self, now: float) -> None:
        due = 0
        while self._leads and self._leads[0][0] < now - STALL_SECONDS:
            due = self._leads.popleft()[1]
        behind = {seat for seat, tick in self._reached.items() if tick < due} - self.stalled
        self.stalled |= behind
        self._letting_go |= behind
