"""Who sits in each seat of a game, and which seat each device plays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Device(NamedTuple):
    """A pad by its number, or a half of the keyboard by the `Binding.player` of its keys."""

    kind: Literal["keys", "pad"]
    number: int


@dataclass(frozen=True, slots=True)
class Player:
    name: str = ""
    kind: Literal["here", "bot", "remote"] = "here"
    # None for a player who has not chosen one on the join screen.
    device: Device | None = None
    # The player's own values of the options that are sent to the game, such as Blocks' handling.
    options: Mapping[str, float | bool] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Party:
    """The players, by seat. If only one is at this window, every device is theirs."""

    players: tuple[Player, ...]

    @staticmethod
    def of(count: int) -> Party:
        """All at this window, on whatever devices there are."""
        return Party((Player(),) * count)

    @staticmethod
    def across_a_network(names: Sequence[str], seat: int | None) -> Party:
        """`seat` is this window's, or None for a spectator."""
        return Party(tuple(Player(name, "here" if at == seat else "remote") for at, name in enumerate(names)))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name or f"Player {seat + 1}" for seat, player in enumerate(self.players))

    @property
    def seats(self) -> tuple[int, ...]:
        """Those played at this window."""
        return tuple(seat for seat, player in enumerate(self.players) if player.kind == "here")

    @property
    def bots(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.kind == "bot")

    @property
    def networked(self) -> bool:
        return any(player.kind == "remote" for player in self.players)

    @property
    def shares_keyboard(self) -> bool:
        """If not, whoever has the keyboard plays with the keys of a game for one."""
        return len(self._typists) > 1

    @property
    def lacks_devices(self) -> bool:
        """Whether nobody has chosen a device, and there are more here than the keyboard has halves."""
        return len(self.seats) > 2 and not self._chosen

    @property
    def mixes_devices(self) -> bool:
        return len({device.kind for device in self._chosen}) > 1

    @property
    def mouse_seat(self) -> int | None:
        return next((seat for seat in (self.seat_of_keys(0), *self.seats) if seat is not None), None)

    def seat_of_keys(self, half: int) -> int | None:
        if not self.shares_keyboard:
            return next(iter(self._typists), None)
        return (
            self._chosen.get(Device("keys", half)) if self._chosen else dict(enumerate(self.seats)).get(half)
        )

    def seat_of_pad(self, pad: int, connected: int) -> int | None:
        """Where nobody has chosen and there are fewer pads than players, the first keep the keyboard."""
        if len(seats := self.seats) < 2 or not self._chosen:
            return seats[(pad + max(0, len(seats) - max(1, connected))) % len(seats)] if seats else None
        return self._chosen.get(Device("pad", pad))

    @property
    def _chosen(self) -> dict[Device, int]:
        return {player.device: seat for seat, player in enumerate(self.players) if player.device}

    @property
    def _typists(self) -> Sequence[int]:
        if len(self.seats) < 2 or not self._chosen:
            return self.seats
        return [seat for device, seat in self._chosen.items() if device.kind == "keys"]
