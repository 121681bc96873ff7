"""Sounds and visual effects for the game's events."""

from collections.abc import Callable
from dataclasses import dataclass

from components.tiles.table import Patch
from game.engine import Game
from game.history import Rewound
from game.ui.canvas import Canvas
from game.ui.context import Context
from game.ui.effects import Effects
from game.ui.layout import Rect
from game.ui.modes.tiles.layout import rect_of
from game.ui.theme import WHITE, faded
from systems.judging import GameOver
from systems.pointer.stacking import Reached
from systems.tiles.adding import TableFull, TileAdded
from systems.tiles.clearing import TableCleared
from systems.tiles.hints import Guided
from systems.tiles.tools import ToolChosen, ToolUsed

_EVENTS = (Reached, ToolChosen, ToolUsed, TileAdded, TableCleared, TableFull, Guided, Rewound, GameOver)
_GHOST_SECONDS, _MOST_GHOSTS, _GHOST_TRAVEL = 0.28, 12, 12


@dataclass(slots=True)
class _Ghost:
    """A fading copy of a tile. It grows if the tile was raised or removed, and shrinks if it was lowered."""

    patch: Patch
    swelling: int
    age: float = 0.0


class TilesFeedback:
    def __init__(self, game: Game, context: Context, area: Rect, zoom: float) -> None:
        self._effects = Effects(context)
        self._game, self._context, self._area, self._zoom = game, context, area, zoom
        self._ghosts: list[_Ghost] = []

    def clear(self) -> None:
        self._ghosts.clear()
        self._effects.clear()

    def update(self, seconds: float) -> None:
        self._effects.update(seconds)
        for ghost in self._ghosts:
            ghost.age += seconds
        self._ghosts = [ghost for ghost in self._ghosts[-_MOST_GHOSTS:] if ghost.age < _GHOST_SECONDS]

    def after_tick(self) -> None:
        sound, point = self._context.sound, (0.0, 0.0)
        for event in self._game.events_of(*_EVENTS):
            match event:
                case Reached(x=x, y=y):
                    point = x, y
                case ToolUsed():
                    self._tool_used(event, *point)
                case ToolChosen():
                    sound("menu_move")
                case TileAdded(_, patch, on_top):
                    sound("add", pitch=1.0 if on_top else 0.8)
                    self._add_ghost(patch, 1 if on_top else -1)
                case TableCleared():
                    sound("remove", pitch=0.7)
                case TableFull():
                    sound("error")
                    self._context.toast("The table is full.")
                case Guided(advice):
                    sound("hint" if advice == "move" else "error")
                case Rewound(action):
                    sound("redo" if action == "redo" else "undo")
                case GameOver("won"):
                    self._celebrate()

    def _tool_used(self, used: ToolUsed, x: float, y: float) -> None:
        self._context.sound(used.tool.removesuffix("_all"), pitch=0.85 if len(used.patches) > 1 else 1.0)
        if used.tool == "highlight":
            return
        for patch in reversed(used.patches[:_MOST_GHOSTS]):
            self._add_ghost(patch, -1 if used.tool == "lower" else 1)
            if used.tool.startswith("remove"):
                self._effects.burst(
                    "shatter", x, y, self._context.theme.color(patch.color), scale=1 / self._zoom
                )

    def _add_ghost(self, patch: Patch, swelling: int) -> None:
        if not self._context.settings.less_motion:
            self._ghosts.append(_Ghost(patch, swelling))

    def _celebrate(self) -> None:
        for index, column in enumerate(self._area.columns(5, 0)):
            color = self._context.theme.series(index)
            self._effects.burst("confetti", column.cx, column.cy, color, scale=1 / self._zoom)

    def draw(self, canvas: Canvas, draw_tile: Callable[[Canvas, Rect, str], None]) -> None:
        for ghost in self._ghosts:
            left = (1 - ghost.age / _GHOST_SECONDS) ** 2
            rect = rect_of(ghost.patch)
            travel = min(_GHOST_TRAVEL / self._zoom, rect.width / 3, rect.height / 3)
            rect = rect.inset(-ghost.swelling * travel * (1 - left))
            with canvas.opacity(left):
                draw_tile(canvas, rect, ghost.patch.color)
                canvas.rect(rect, faded(WHITE, 0.8), border=2 / self._zoom)
        self._effects.draw(canvas)
