"""The player walks."""

from components import Velocity
from components.arena.player import Dash, Perks, Player, Walks, factor
from components.core.body import Point
from components.core.commands import Hands
from systems.arena.player.seats import hands_of, is_free_to_act
from systems.core.system import System
from systems.core.world import World
from systems.geometry.vectors import unit

WALK_ACTIONS = ("left", "right", "up", "down")
WALK_DEAD_ZONE = 0.15


def input_direction(hands: Hands, actions: tuple[str, ...], stick: str, dead_zone: float) -> Point | None:
    """Where four keys (left, right, up, down) or else a stick point. It is never longer than 1."""
    left, right, up, down = (action in hands.actions for action in actions)
    if keys := unit(right - left, down - up):
        return keys
    x, y = hands.axes.get(stick, (0.0, 0.0))
    squared = x * x + y * y
    return None if squared < dead_zone * dead_zone else unit(x, y) if squared > 1 else (x, y)


def walking_direction(world: World, player: int) -> Point | None:
    if not is_free_to_act(world, player):
        return None
    return input_direction(hands_of(world, player), WALK_ACTIONS, "move", WALK_DEAD_ZONE)


class Walking(System):
    """The player moves as the keys or the stick say, no faster diagonally. A dash overrides that."""

    def process(self) -> None:
        for entity, (_, walks, perks, velocity) in self.world.query(Player, Walks, Perks, Velocity):
            heading = walking_direction(self.world, entity) or (0.0, 0.0)
            speed = walks.speed * factor(perks.speed)
            if dash := self.world.find(entity, Dash):
                dash.left_ticks, dash.wait_ticks = max(dash.left_ticks - 1, 0), max(dash.wait_ticks - 1, 0)
                if dash.left_ticks:
                    heading, speed = dash.heading, dash.speed
            velocity.x, velocity.y = heading[0] * speed, heading[1] * speed
