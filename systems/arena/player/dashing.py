"""The player dashes."""

from components import Position
from components.arena.player import Dash, Perks, Player, factor
from components.core.commands import ButtonDown, Controls, Press
from components.time import ticks_in
from systems.arena.player.walking import WALK_ACTIONS, WALK_DEAD_ZONE, input_direction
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
        if Press("dash") not in world.events(Press) and ButtonDown("right") not in world.events(ButtonDown):
            return
        walking = input_direction(world.single(Controls).players[0], WALK_ACTIONS, "move", WALK_DEAD_ZONE)
        for _, (player, dash, perks, position) in world.query(Player, Dash, Perks, Position):
            if not dash.wait_ticks:
                dash.heading = (unit(*walking) if walking else None) or player.aim
                # `Walking` counts one off before the first move.
                dash.left_ticks = max(ticks_in(dash.seconds), 1) + 1
                dash.wait_ticks = ticks_in(dash.every / factor(perks.dash))
                world.emit(Dashed(position.x, position.y, *dash.heading))
