"""The next piece, the hold, and the ways in which a game of Blocks ends."""

from components.core.commands import Press
from systems.blocks.locking import PieceLocked
from systems.blocks.playfield import Playfield, playfields
from systems.core.event import Event
from systems.core.system import System
from systems.judging import Finished, MoveMade
from systems.well.bags import deal


class PieceHeld(Event):
    player: int
    name: str


class PlayerOut(Event):
    """A player cannot go on."""

    player: int
    cause: str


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
            _spawn(field, incoming)


class Dealing(System):
    """After a lock the next piece spawns at once, unless the well has topped out."""

    wakes_on = (PieceLocked,)

    def process(self) -> None:
        for locked in self.world.events(PieceLocked):
            field = playfields(self.world)[locked.player]
            if tops_out(field, field.pile.bits, max(row for _, row in locked.cells)):
                self.world.emit(PlayerOut(field.player, "topped out"))
            elif all(out.player != field.player for out in self.world.events(PlayerOut)):
                deal_next(field)
            self.world.emit(MoveMade())


class TopOut(System):
    """A player who is out has lost. Two who are out at once draw."""

    wakes_on = (PlayerOut,)

    def process(self) -> None:
        if not (outs := self.world.events(PlayerOut)):
            return
        players = {out.player for out in outs}
        if len(players) > 1:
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


def deal_next(field: Playfield) -> None:
    """Holding never costs a turn: once the bag has run out, the hold gives back the piece that it took."""
    name = deal(field.bag, field.rules.previews)
    if slot := field.hold:
        slot.used = False
        if name is None and not slot.spare:
            name, slot.name = slot.name, ""
    if name:
        _spawn(field, name)
    else:
        field.world.emit(PlayerOut(field.player, "ran out of pieces"))


def _spawn(field: Playfield, name: str) -> None:
    if pose := field.kinds[name].spawned(field.pile.bits):
        field.put_in_play(name, pose)
    else:
        field.world.emit(PlayerOut(field.player, "topped out"))
