"""`Viewport`: which part of the level the editor's canvas shows."""

from dataclasses import replace

from game.ui.layout import Camera, Point, Rect

_LEAST_ZOOM, _MOST_ZOOM = 0.0005, 8.0
_MARGIN = 28


class Viewport:
    """Points are the screen's."""

    def __init__(self, frame: Rect) -> None:
        self.camera = Camera(frame)

    def fit(self, area: Rect) -> None:
        zoom = Camera.fit(area, self.camera.frame.inset(_MARGIN)).zoom
        self.camera = Camera.on(area.cx, area.cy, min(zoom, 2.0), self.camera.frame)

    def reveal(self, area: Rect) -> None:
        """Brings part of the level to the middle, unless it is in sight."""
        if not self.camera.seen.contains(area.cx, area.cy):
            self.camera = Camera.on(area.cx, area.cy, self.camera.zoom, self.camera.frame)

    def pan(self, dx: float, dy: float) -> None:
        self.camera = replace(self.camera, x=self.camera.x + dx, y=self.camera.y + dy)

    def follow(self, dx: float, dy: float) -> None:
        """The level's content has moved this far, and must seem to stay where it was."""
        self.pan(-dx * self.camera.zoom, -dy * self.camera.zoom)

    def zoom(self, steps: float, about: Point | None = None) -> None:
        """The level's point at `about`, or in the middle, stays where it is."""
        frame = self.camera.frame
        at = about or (frame.cx, frame.cy)
        x, y = self.camera.to_level(*at)
        zoom = min(max(self.camera.zoom * 1.2**steps, _LEAST_ZOOM), _MOST_ZOOM)
        self.camera = Camera(frame, zoom, at[0] - x * zoom, at[1] - y * zoom)
