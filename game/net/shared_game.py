"""`SharedGame`: a game whose commands come through the host."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from components.core.commands import Command, Press
from game.commands import checked, from_data
from game.engine import ENGINE_ACTIONS, Game, SavedState
from game.net.protocol import CommandData, ProtocolError


class SharedGame(Game):
    """Views and bots submit commands as ever, and `take_commands` carries them off before they act."""

    def take_commands(self, seat: int) -> list[Command]:
        """Those submitted since the last call, as this seat's."""
        commands, self._queue = self._queue, []
        return [replace(each, player=seat) for each in commands if self.allows(each)]

    def drop_commands(self) -> None:
        self._queue = []

    def allows(self, command: Command) -> bool:
        """Undo, redo and restart would take back the others' play too."""
        return self.players == 1 or not (type(command) is Press and command.action in ENGINE_ACTIONS)

    def read_commands(self, commands: Iterable[CommandData]) -> list[Command]:
        try:
            return [checked(from_data(data), self.mode, self.players) for data in commands]
        # A mode's check of its own message can fail in any way on a value that it never expected.
        except Exception as error:
            raise ProtocolError(f"A command cannot be played: {str(error)[:200]}") from None

    def play(self, commands: Iterable[Command]) -> None:
        """Plays one tick with these commands, which have been checked, and no others."""
        submitted, self._queue = self._queue, list(commands)
        self.step()
        self._queue = submitted

    def load_state(self, saved: SavedState) -> None:
        submitted = self._queue
        super().load_state(saved)
        self._queue = submitted

    def filter_events(self, keep: Callable[[list[Any]], list[Any]]) -> bool:
        """Narrows what `events` gives until the next tick, and says whether any is left."""
        self._entries = keep(self._entries)
        return bool(self._entries)
