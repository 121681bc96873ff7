"""Animates the last round between two ticks: turns, lunges, steps, hit flashes and shots."""

import numpy as np

from components import Position, Team
from components.battle.field import Battlefield
from components.battle.robot import Robot
from game.ui.canvas import Canvas
from game.ui.modes.battle.army_colors import ArmyColors
from game.ui.theme import WHITE
from systems import World
from systems.battle.events import RobotAttacked, RobotGuarded, RobotStepped
from systems.core.storage.crowd import Crowd
from systems.core.storage.table import Floats

_MOST_SHOTS = 600
_LUNGE = 0.28


class RoundAnimation:
    """Its arrays are indexed by entity id. `phase` runs from 0 to 1 through a round."""

    def __init__(self, world: World, army_colors: ArmyColors) -> None:
        self._world, self._army_colors = world, army_colors
        self._field = world.constant(Battlefield)
        self.facing: Floats = np.empty(0)
        self.phase = 1.0
        self.rest()

    def rest(self, *, turned_back: bool = False) -> None:
        """Clears the last round's animation, and grows the arrays for new robots."""
        size = self._world.next_id
        if turned_back:
            self.facing = np.empty(0)
        self._slide, self._lunge = np.zeros((2, 2, size))
        self.hit, self.guarding = np.zeros((2, size), np.bool_)
        self._shots = np.empty((6, 0))
        if size != len(self.facing):
            self._face_the_middle(size)

    def begin(self) -> None:
        """Starts animating the round that has just been fought."""
        self.rest()
        world, cell, self.phase = self._world, self._field.cell_size, 0.0
        robots, _, _, across, down = world.event_columns(RobotStepped)
        self._slide[:, robots] = across * cell, down * cell
        self._turn(robots, across, down)
        robots, targets, damage, shot, column, row, across, down = world.event_columns(RobotAttacked)
        shot = shot.astype(np.bool_)
        reach = np.where(shot, -0.4 / np.maximum(np.hypot(across, down), 1), 1) * _LUNGE * cell
        self._lunge[:, robots] = across * reach, down * reach
        self._turn(robots, across, down)
        self.hit[targets[damage > 0]] = True
        self.guarding[world.event_columns(RobotGuarded)[0]] = True
        fired = np.array([column + 0.5, row + 0.5, across, down, damage, robots])[:, shot]
        self._shots = fired[:, :: fired.shape[1] // _MOST_SHOTS + 1]
        living = world.columns(Robot, Team)
        armies = np.full(len(self.facing), -1)
        armies[living.ids] = self._army_colors.places(living[Team].name)
        self._shots[5] = armies[self._shots[5].astype(np.int64)]

    def places(self, robots: Crowd) -> tuple[Floats, Floats]:
        """Where they are to be drawn now."""
        if self._world.next_id > len(self.facing):
            self.rest()
        left = 1 - self.phase * self.phase * (3 - 2 * self.phase)
        thrust = np.sin(np.pi * min(1.0, self.phase * 1.6))
        shift = self._lunge[:, robots.ids] * thrust - self._slide[:, robots.ids] * left
        return robots[Position].x + shift[0], robots[Position].y + shift[1]

    def draw_shots(self, canvas: Canvas, zoom: float) -> None:
        """Each flies from its gun to its cell. A repair is a steady beam."""
        if self.phase >= 1 or not self._shots.size:
            return
        column, row, across, down, damage, army = self._shots
        cell, mends = self._field.cell_size, damage < 0
        head = np.where(mends, 1.0, min(1.0, self.phase * 2.2 + 0.1))
        tail = np.where(mends, 0.0, min(1.0, max(0.0, self.phase * 2.2 - 0.45)))
        behind = 1 - (head + tail) / 2
        colors = np.vstack([self._army_colors.colors(), WHITE])[army.astype(np.int64)] * 0.55 + 114
        colors[mends] = (*canvas.theme.good[:3], 170 * (1 - self.phase))
        width = max(cell * 0.11, 1.3 / zoom)
        canvas.rects(
            (column - across * behind) * cell,
            (row - down * behind) * cell,
            np.hypot(across, down) * cell * (head - tail),
            width * (head > tail),
            colors,
            angle=np.degrees(np.arctan2(-down, across)),
            radius=width / 2,
        )

    def _turn(self, robots: Floats, across: Floats, down: Floats) -> None:
        turning = (across != 0) | (down != 0)
        self.facing[robots[turning].astype(np.int64)] = np.degrees(np.arctan2(-down, across))[turning]

    def _face_the_middle(self, size: int) -> None:
        known, field = min(len(self.facing), size), self._field
        self.facing = np.concatenate([self.facing[:known], np.zeros(size - known)])
        robots = self._world.columns(Robot, Position)
        new = robots.where(robots.ids >= known)
        across = field.columns * field.cell_size / 2 - new[Position].x
        up = new[Position].y - field.rows * field.cell_size / 2
        self.facing[new.ids] = (
            np.round(np.degrees(np.arctan2(up / field.rows, across / field.columns * 2)) / 90) * 90
        )
