"""The hold slot."""

from components.core.commands import Press
from systems.blocks.dealing import spawn_piece
from systems.blocks.playfield import Playfield, playfields
from systems.core.event import Event
from systems.core.system import System
from systems.well.bags import deal


class PieceHeld(Event):
    player: int
    name: str


class Holding(System):
    """Hold swaps the piece with the held one, or with the next. It then does nothing until a piece locks."""

    wakes_on = (Press,)
    actions = ("hold",)

    def process(self) -> None:
        for press in self.world.events(Press):
            if press.action in self.actions:
                self._swap(playfields(self.world)[press.player])

    def _swap(self, field: Playfield) -> None:
        slot, piece = field.hold, field.piece
        if slot is None or slot.used or piece is None:
            return
        if incoming := slot.name or deal(field.bag, field.rules.previews):
            slot.name, slot.used = piece.state.name, True
            self.world.despawn(piece.entity)
            self.world.emit(PieceHeld(field.player, slot.name))
            spawn_piece(field, incoming)
