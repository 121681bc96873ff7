"""Zoom and pan over the battlefield."""

from components.battle.field import Battlefield
from game.ui.layout import Camera, Rect

# The largest size of a cell on screen, in pixels: when the field is fitted, and when zoomed in.
_LARGEST_FITTED = 56
_LARGEST = 96
_BORDER = 10


class Viewport:
    """Starts with the whole field in sight, and never lets it leave the frame."""

    def __init__(self, field: Battlefield, frame: Rect) -> None:
        self.area = Rect(field.left, field.top, field.columns * field.cell_size, field.rows * field.cell_size)
        self._frame = frame
        self._least = min(Camera.fit(self.area, frame.inset(_BORDER)).zoom, _LARGEST_FITTED / field.cell_size)
        self._most = _LARGEST / field.cell_size
        self._x, self._y, self._zoom = self.area.cx, self.area.cy, self._least

    @property
    def camera(self) -> Camera:
        return Camera.on(self._x, self._y, self._zoom, self._frame)

    @property
    def zoomed(self) -> bool:
        return self._zoom > self._least * 1.001

    def fit(self) -> None:
        self._zoom = self._least
        self.look_at(self._x, self._y)

    def zoom(self, factor: float, about: tuple[float, float] | None = None) -> None:
        """What lies at the screen's point `about` stays there."""
        x, y = about or (self._frame.cx, self._frame.cy)
        kept_x, kept_y = self.camera.to_level(x, y)
        self._zoom = zoom = min(self._most, max(self._least, self._zoom * factor))
        self.look_at(kept_x - (x - self._frame.cx) / zoom, kept_y - (y - self._frame.cy) / zoom)

    def pan(self, dx: float, dy: float) -> None:
        """By pixels of the screen."""
        self.look_at(self._x + dx / self._zoom, self._y + dy / self._zoom)

    def look_at(self, x: float, y: float, share: float = 1.0) -> None:
        """Moves `share` of the way toward centring on a point of the level."""
        area, room = self.area, self._frame.inset(_BORDER)
        play_x = max(0.0, area.width - room.width / self._zoom) / 2
        play_y = max(0.0, area.height - room.height / self._zoom) / 2
        self._x = min(area.cx + play_x, max(area.cx - play_x, self._x + (x - self._x) * share))
        self._y = min(area.cy + play_y, max(area.cy - play_y, self._y + (y - self._y) * share))
