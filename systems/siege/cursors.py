"""Several players cannot share a mouse, so each builds with their aiming keys or stick."""

from components import Position
from components.core.commands import ButtonDown, ButtonUp, Press
from components.siege.play import Cursor, Spoil
from systems.arena.player.firing import AIM_ACTIONS, FIRE
from systems.arena.player.seats import hands_of, player_of, seat_of
from systems.arena.player.walking import input_direction
from systems.core.system import System
from systems.core.world import World
from systems.pointer.dragging import grabbed_by
from systems.siege.castles import well_of
from systems.siege.hold_fire import is_building
from systems.siege.tray import hold, regrip

_STEPS = dict(zip(AIM_ACTIONS, ((-1, 0), (1, 0), (0, -1), (0, 1)), strict=True))
# Until a held direction repeats, and between repeats.
_DELAY_TICKS, _REPEAT_TICKS = 15, 5
_PUSHED = 0.45


class CursorKeys(System):
    """While a player builds, an aiming key moves their pointer a cell, and "fire" clicks or buys."""

    wakes_on = (Press, ButtonDown)

    def process(self) -> None:
        world = self.world
        commands: list[Press | ButtonDown] = [*world.events(Press), *world.events(ButtonDown)]
        for command in commands if world.query(Cursor) else ():
            player, seat = player_of(world, command.player), command.player
            if not is_building(world, player):
                continue
            cursor, action = world.get(player, Cursor), command.action if isinstance(command, Press) else ""
            if action in _STEPS:
                cursor.wait_ticks = _DELAY_TICKS
                _step(world, player, *_STEPS[action])
            elif cursor.good and (action == FIRE or command == ButtonDown("left", seat)):
                world.emit(Press(cursor.good, seat))
                cursor.good = ""
            elif action == FIRE:
                world.emit((ButtonDown if grabbed_by(world, seat) is None else ButtonUp)("left", seat))


class CursorRepeat(System):
    """A held aiming key or stick goes on moving the pointer."""

    def process(self) -> None:
        world = self.world
        for player, (cursor,) in world.query(Cursor):
            push = input_direction(hands_of(world, player), AIM_ACTIONS, "aim", _PUSHED)
            if push is None or not is_building(world, player):
                cursor.wait_ticks = 0
            elif cursor.wait_ticks > 1:
                cursor.wait_ticks -= 1
            else:
                cursor.wait_ticks = _REPEAT_TICKS if cursor.wait_ticks else _DELAY_TICKS
                dx, dy = ((part > _PUSHED) - (part < -_PUSHED) for part in push)
                _step(world, player, dx, dy)


def _step(world: World, player: int, dx: int, dy: int) -> None:
    """It stays on the player's ground, or as far off it as the salvage lies."""
    seat, hands = seat_of(world, player), hands_of(world, player)
    well, piece = well_of(world, seat), grabbed_by(world, seat)
    cards = [well.cell_at(at.x, at.y) for _, (_, at) in world.query(Spoil, Position) if piece is None]
    columns, rows = zip((0, 0), (well.width - 1, well.height - 1), *cards, strict=True)
    column, row = well.cell_at(*hands.pointer)
    hands.pointer = well.centre_of(
        min(max(column + dx, min(columns)), max(columns)), min(max(row + dy, min(rows)), max(rows))
    )
    if piece is not None:
        regrip(world, piece)
        hold(world, piece, clings=True)
