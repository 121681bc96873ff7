"""With several players, each works their own cards with their walking keys or stick."""

from components.arena.party import MenuCursor
from components.arena.player import Player
from components.core.commands import Axis, Press
from components.zomzom.upgrades import Offer, Upgrades
from systems.arena.player.firing import FIRE
from systems.arena.player.seats import player_of, seat_of
from systems.arena.player.waiting import has_waited_enough, keep_waiting
from systems.core.event import Event
from systems.core.system import System
from systems.core.world import World
from systems.zomzom.shopping import BUYS, LOCKS
from systems.zomzom.upgrading import choose_upgrade, end_offer

# A menu takes no choice at first, so that a player who is still firing does not make one by accident.
WAKES_AFTER_TICKS = 30
_STEPS = {"up": -1, "left": -1, "down": 1, "right": 1}
_PUSHED = 0.6


class CursorMoved(Event):
    seat: int


def menu_rows(world: World, player: int) -> tuple[str, ...]:
    """The action of each row."""
    cards = BUYS[: len(world.get(player, Offer).prefabs)]
    return (*cards, "reroll", "ready") if world.constant(Upgrades).shop else cards


class MenuSteering(System):
    """Walking moves a player's cursor. "fire" presses the row that it is on, and "dash" locks that card."""

    wakes_on = (Press, Axis)

    def process(self) -> None:
        world = self.world
        if not world.query(MenuCursor):
            return
        for stick in world.events(Axis):
            if stick.name == "move" and (cursor := world.find(player_of(world, stick.player), MenuCursor)):
                push = max(stick.y, stick.x, key=abs)
                before, cursor.tilt = cursor.tilt, (push > _PUSHED) - (push < -_PUSHED)
                if cursor.tilt and not before:
                    keep_waiting(world)
                    self._step(stick.player, cursor, cursor.tilt)
        for press in list(world.events(Press)):
            if cursor := world.find(player_of(world, press.player), MenuCursor):
                keep_waiting(world)
                self._press(press, cursor)

    def _press(self, press: Press, cursor: MenuCursor) -> None:
        world, seat = self.world, press.player
        row = menu_rows(world, player_of(world, seat))[cursor.row]
        if press.action in _STEPS:
            self._step(seat, cursor, _STEPS[press.action])
        elif press.action == FIRE and world.tick - cursor.opened_at_tick >= WAKES_AFTER_TICKS:
            world.emit(Press(row, seat))
        elif press.action == "dash" and row in BUYS:
            world.emit(Press(LOCKS[cursor.row], seat))

    def _step(self, seat: int, cursor: MenuCursor, step: int) -> None:
        cursor.row = (cursor.row + step) % len(menu_rows(self.world, player_of(self.world, seat)))
        self.world.emit(CursorMoved(seat))


class MenuTimeout(System):
    """When one is ready and the rest are idle too long, shops shut, or the marked cards are taken."""

    def process(self) -> None:
        world, choosing = self.world, self.world.query(Player, Offer, MenuCursor)
        if has_waited_enough(world, is_waiting=0 < len(choosing) < len(world.query(Player))):
            for player, (_, offer, cursor) in choosing:
                if world.constant(Upgrades).shop:
                    end_offer(world, player)
                else:
                    choose_upgrade(world, seat_of(world, player), offer.prefabs[cursor.row])
