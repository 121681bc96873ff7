"""The computer opponent in versus."""

from components.blocks.play import Rival, Seat
from components.core.commands import Press
from systems.blocks.bot import next_taps
from systems.blocks.playfield import playfields
from systems.core.system import System


class RivalPlaying(System):
    """A rival presses at most one key a tick, which the later systems treat like any player's."""

    def process(self) -> None:
        for _, (rival, seat) in self.world.query(Rival, Seat):
            if piece := playfields(self.world)[seat.player].piece:
                for action in next_taps(piece, rival.intent, rival.skill):
                    self.world.emit(Press(action, seat.player))
