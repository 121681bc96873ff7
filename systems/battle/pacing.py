"""The speed of a duel, which is part of the game so that both players see the same."""

from typing import Any

from components.core.commands import Message
from components.time import TICKS_PER_SECOND
from systems.battle.clock import clock_of
from systems.core.system import System


def checked_speed(value: Any) -> int:
    if type(value) is not int or not 1 <= value <= TICKS_PER_SECOND:
        raise ValueError(f'"speed" takes rounds a second, from 1 to {TICKS_PER_SECOND}, not {value!r}.')
    return value


class Pacing(System):
    """In a duel, either player's message "speed" sets the rounds a second."""

    wakes_on = (Message,)

    def process(self) -> None:
        clock = clock_of(self.world)
        for message in self.world.events(Message):
            if message.name == "speed" and clock.speed:
                clock.speed = message.value
                clock.wait_ticks = min(clock.wait_ticks, TICKS_PER_SECOND // clock.speed - 1)
