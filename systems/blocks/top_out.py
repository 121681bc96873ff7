"""How a game of Blocks is lost."""

from systems.blocks.playfield import Playfield, match_of
from systems.blocks.racing import goal_reached
from systems.core.event import Event
from systems.core.system import System
from systems.judging import Finished


class PlayerOut(Event):
    """A player cannot go on."""

    player: int
    cause: str


class TopOut(System):
    """A player who is out has lost, unless a race is already won. Two who are out at once draw.

    In a match, `RoundEnding` decides instead.
    """

    wakes_on = (PlayerOut,)

    def process(self) -> None:
        if not (outs := self.world.events(PlayerOut)) or match_of(self.world):
            return
        players = {out.player for out in outs}
        if ending := goal_reached(self.world):
            self.world.emit(ending)
        elif len(players) > 1:
            self.world.emit(Finished("draw", "both topped out"))
        elif 0 in players:
            self.world.emit(Finished("lost", outs[0].cause))
        else:
            self.world.emit(Finished("won", f"the rival {outs[0].cause}"))


def tops_out(field: Playfield, bits: int, lowest_row: int) -> bool:
    """Whether a lock loses, given the pile after its clears and the piece's lowest row before them."""
    if field.rules.top_out == "piece_above":
        return lowest_row < 0
    return bits.bit_length() > field.well.height * (field.well.width + 1)
