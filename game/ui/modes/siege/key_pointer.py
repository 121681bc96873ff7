"""Moves the pointer a cell at a time, so that a castle can be built with no mouse."""

from components.well.well import Well
from game.engine import Game
from game.ui.context import Context
from game.ui.layout import Camera, Point, Rect

STEPS = {"aim_left": (-1, 0), "aim_right": (1, 0), "aim_up": (0, -1), "aim_down": (0, 1)}
# Seconds until a held key repeats, and between repeats.
_DELAY, _REPEAT = 0.25, 0.07


class KeyPointer:
    def __init__(self, game: Game, context: Context, frame: Rect) -> None:
        self._game, self._context, self._frame = game, context, frame
        self._held, self._wait = "", 0.0
        # Where it last put the pointer.
        self._left_at: Point | None = None

    @property
    def in_use(self) -> bool:
        return self._left_at is not None and self._left_at == self._context.pointer

    def press(self, action: str, camera: Camera) -> None:
        self._held, self._wait = action, _DELAY
        self._step(camera)

    def release(self, action: str) -> None:
        if action == self._held:
            self._held = ""

    def update(self, seconds: float, camera: Camera) -> None:
        self._wait -= seconds
        if self._held and self._wait <= 0:
            self._wait = _REPEAT
            self._step(camera)

    def _step(self, camera: Camera) -> None:
        """From outside the field, it starts in the middle of the ground."""
        well, pointer = self._game.world.single(Well), self._context.pointer
        inside = pointer is not None and self._frame.contains(*pointer)
        x, y = (
            well.cell_at(*camera.to_level(*pointer))
            if pointer and inside
            else (well.width // 2, well.height // 2)
        )
        dx, dy = STEPS[self._held]
        to = camera.to_screen(*well.centre_of(x + dx, y + dy))
        if self._frame.contains(*to):
            self._context.pointer = self._left_at = to
