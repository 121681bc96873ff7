"""Where each part of the Tiles screen lies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from components.tiles.table import Patch
from game.ui.layout import CONTROL_HEIGHT, GAP, MARGIN, STAGE, Camera, Rect

# The width of a highlight, for which there is room round the table.
BORDER = 10
_HEADER, _TITLE, _FOOTER, _SIDE_VIEW = 54, 32, 34, 228


class TilesLayout(NamedTuple):
    header: Rect
    table: Rect
    # Has zero width in a sandbox.
    goal: Rect
    side_view: Rect
    toolbar: Rect
    # Has zero height in a level with no story.
    story: Rect


def layout_for(is_puzzle: bool, story_height: float) -> TilesLayout:
    header, rest = STAGE.inset(MARGIN, 0).cut_top(_HEADER)
    toolbar, rest = rest.cut_bottom(CONTROL_HEIGHT + GAP, GAP)
    side_view, rest = rest.cut_right(_SIDE_VIEW, GAP)
    story, rest = rest.cut_bottom(story_height, GAP if story_height else 0)
    table, goal = rest.columns(2) if is_puzzle else rest.cut_right(0)[::-1]
    return TilesLayout(header, table, goal, side_view, toolbar._replace(height=CONTROL_HEIGHT), story)


def title_of(panel: Rect) -> Rect:
    return panel.inset(16, 4).cut_top(_TITLE)[0]


def footer_of(panel: Rect) -> Rect:
    return panel.inset(16, 4).cut_bottom(_FOOTER)[0]


def camera_on(area: Rect, panel: Rect, most_zoom: float) -> Camera:
    """Shows `area` between the panel's title and footer, on whole pixels."""
    frame = panel.inset(4, 0).cut_top(_TITLE)[1].cut_bottom(_FOOTER)[1]
    zoom = min(most_zoom, Camera.fit(area.inset(-BORDER), frame).zoom)
    camera = Camera.on(area.cx, area.cy, zoom, frame)
    return Camera(frame, zoom, round(camera.x), round(camera.y))


def rect_of(patch: Patch) -> Rect:
    return Rect(patch.x, patch.y, patch.width, patch.height)


def around_all(rects: Sequence[Rect]) -> Rect:
    left, top = min(rect.x for rect in rects), min(rect.y for rect in rects)
    right, bottom = max(rect.right for rect in rects), max(rect.bottom for rect in rects)
    return Rect(left, top, right - left, bottom - top)
