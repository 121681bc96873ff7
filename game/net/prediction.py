"""`Prediction`: a game that runs ahead of the host, and rolls back where it guessed wrong."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Protocol

from components.core.commands import Command
from game.engine import SavedState
from game.net.shared_game import SharedGame
from game.net.shown_events import ShownEvents

# Between saved states, while it guesses. A rollback plays at most this many more ticks than it must.
_SAVE_TICKS = 10


class Audience(Protocol):
    """Told of each tick. In `after_tick`, the game's `events` are only those that it has not seen."""

    def before_tick(self) -> None: ...
    def after_tick(self) -> None: ...


class Prediction:
    """The guess is that the others send nothing, and so hold what they held."""

    def __init__(self, game: SharedGame) -> None:
        self.game = game
        self.audience: Audience | None = None
        # The next tick to play for the first time, and the first whose commands are not final.
        self.tick = self.confirmed = game.tick
        # Ticks played again so far.
        self.replayed = 0
        # Each tick's commands: everyone's before `confirmed`, and this player's own from there on.
        self._commands: dict[int, Sequence[Command]] = {}
        self._wrong_from: int | None = None
        self._saved: dict[int, SavedState] = {}
        self._shown = ShownEvents()

    @property
    def is_wrong(self) -> bool:
        return self._wrong_from is not None

    @property
    def settled(self) -> int:
        """All ticks before this one have been played as the host played them."""
        return min(self.tick, self.confirmed) if self._wrong_from is None else self._wrong_from

    def confirm(self, until: int, commands: Iterable[tuple[int, Sequence[Command]]]) -> None:
        final = dict(commands)
        guessed = [tick for tick in range(self.confirmed, min(until, self.tick)) if tick in self._commands]
        for tick in sorted({*guessed, *final}):
            if self._wrong_from is None and tick < self.tick and self._commands.get(tick) != final.get(tick):
                self._wrong_from = tick
            self._commands[tick] = final.get(tick, ())
        self.confirmed = until

    def advance(self, own: Sequence[Command] = (), *, shown: bool = True) -> None:
        """Plays a new tick. `own` is for one that is not confirmed."""
        if own:
            self._commands[self.tick] = own
        self._play(self.tick, shown=shown, is_new=True)
        self.tick += 1
        self._forget_settled()

    def correct(self) -> None:
        """Plays again from the first wrong guess, if there was one."""
        if self._wrong_from is not None:
            self._replay_from(self._wrong_from)

    def withdraw(self) -> None:
        """Takes back every guess, so that the game is as the host has had it."""
        settled, guessing = self.settled, self.is_wrong or self.tick > self.confirmed
        self.tick = min(self.tick, self.confirmed)
        self._commands = {tick: each for tick, each in self._commands.items() if tick < self.confirmed}
        if guessing:
            self._replay_from(settled)

    def start_over(self) -> None:
        """The game has been restored to the host's present. Own commands that are on their way stay."""
        tick = self.confirmed = self.game.tick
        self.tick, self._wrong_from, self._saved = max(self.tick, tick), None, {}
        self._commands = {later: each for later, each in self._commands.items() if later >= tick}
        for later in range(tick, self.tick):
            self._play(later, shown=False, is_new=False)

    def _replay_from(self, wrong: int) -> None:
        first = max(tick for tick in self._saved if tick <= wrong)
        self.game.load_state(self._saved[first])
        self._wrong_from, self._saved = None, {}
        self._shown.rewind(first)
        for tick in range(first, self.tick):
            self._play(tick, shown=True, is_new=False)
        self.replayed += self.tick - first

    def _play(self, tick: int, *, shown: bool, is_new: bool) -> None:
        game, audience = self.game, self.audience
        if tick == self.confirmed or (tick > self.confirmed and is_new and tick % _SAVE_TICKS == 0):
            self._saved[tick] = game.save_state()
        if game.status != "playing":
            return
        if audience and shown:
            audience.before_tick()
        game.play(self._commands.get(tick, ()))
        if audience and (game.filter_events(partial(self._shown.news, tick)) or is_new) and shown:
            audience.after_tick()

    def _forget_settled(self) -> None:
        settled = self.settled
        first = max((tick for tick in self._saved if tick <= settled), default=settled)
        if settled == self.tick:
            first = settled
        self._saved = {tick: state for tick, state in self._saved.items() if tick >= first}
        # They are in order but for a rollback's worth, so this stops early however many are yet to be played.
        while (oldest := next(iter(self._commands), first)) < first:
            del self._commands[oldest]
