"""Spawns the next piece after a lock."""

from systems.blocks.locking import PieceLocked
from systems.blocks.playfield import Playfield, playfields
from systems.blocks.top_out import PlayerOut, tops_out
from systems.core.system import System
from systems.judging import MoveMade
from systems.well.bags import deal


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


def deal_next(field: Playfield) -> None:
    """Spawns the next piece. Once the bag is empty the held piece is dealt, so holding never loses one."""
    name = deal(field.bag, field.rules.previews)
    if slot := field.hold:
        slot.used = False
        if name is None and not slot.spare:
            name, slot.name = slot.name, ""
    if name:
        spawn_piece(field, name)
    else:
        field.world.emit(PlayerOut(field.player, "ran out of pieces"))


def spawn_piece(field: Playfield, name: str) -> None:
    if pose := field.kinds[name].spawned(field.pile.bits):
        field.put_in_play(name, pose)
    else:
        field.world.emit(PlayerOut(field.player, "topped out"))
