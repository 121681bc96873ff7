"""`ShownEvents`: keeps a rollback from showing an event twice, and lets through those that it adds."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any

from game.net.protocol import MOST_TICKS_AHEAD
from systems.core.storage.event_log import kind_of

# A correction can move an event by about this many ticks, and it is still the same one.
_NEAR_TICKS = 10


class ShownEvents:
    """Events are matched by their type, their `player` if they have one, and their time.

    Nothing more exact would do: after a rollback the same shot has another id, and starts a pixel away.
    """

    def __init__(self) -> None:
        # What has been shown for each tick of the present timeline.
        self._shown: dict[int, list[Hashable]] = {}
        # What was shown in timelines that have been undone, and has yet to happen again: its ticks.
        self._undone: dict[Hashable, list[int]] = defaultdict(list)

    def rewind(self, tick: int) -> None:
        for later in [each for each in self._shown if each >= tick]:
            for key in self._shown.pop(later):
                self._undone[key].append(later)
        for ticks in self._undone.values():
            ticks[:] = [each for each in ticks if each >= tick - _NEAR_TICKS]

    def news(self, tick: int, entries: list[Any]) -> list[Any]:
        """Those of a tick's events that have not been shown."""
        keys = self._shown[tick] = [(kind_of(each), _player_of(each)) for each in entries]
        self._shown.pop(tick - 2 * MOST_TICKS_AHEAD, None)
        return [entry for entry, key in zip(entries, keys, strict=True) if not self._was_shown(key, tick)]

    def _was_shown(self, key: Hashable, tick: int) -> bool:
        ticks = self._undone.get(key, [])
        nearest = min(ticks, key=lambda each: abs(each - tick), default=None)
        if nearest is None or abs(nearest - tick) > _NEAR_TICKS:
            return False
        ticks.remove(nearest)
        return True


def _player_of(event: object) -> int | None:
    player = getattr(event, "player", None)
    return player if type(player) is int else None
