"""The player dashes."""

from components import Position
from components.arena.player import Dash, Perks, Player, factor
from components.core.commands import ButtonDown, Press
from components.time import ticks_in
from systems.arena.player.seats import (
    is_free_to_act,
)
from systems.arena.player.walking import walking_direction
from systems.core.event import Event
from systems.core.system import System
from systems.geometry.vectors import unit


class Dashed(Event):
    x: float
    y: float
    dx: float
    dy: float


class Dashing(System):
    """The dash key or the right button starts a dash: the way the player walks, or else the way they aim."""

    def process(self) -> None:
        world = self.world
        seats = [press.player for press in world.events(Press) if press.action == "dash"]
        seats += [click.player for click in world.events(ButtonDown) if click.button == "right"]
        for entity, (player, dash, perks, position) in world.query(Player, Dash, Perks, Position):
            if player.seat in seats and not dash.wait_ticks and is_free_to_act(world, entity):
                walking = walking_direction(world, entity)
                dash.heading = (unit(*walking) if walking else None) or player.aim
                # `Walking` counts one off before the first move.
                dash.left_ticks = max(ticks_in(dash.seconds), 1) + 1
                dash.wait_ticks = ticks_in(dash.every / factor(perks.dash))
                world.emit(Dashed(position.x, position.y, *dash.heading))
