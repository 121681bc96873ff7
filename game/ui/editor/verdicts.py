"""Shows above the canvas what the trial found, and whether the designer has won the level."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from game.spots import Spot
from game.terminal import plain
from game.ui.canvas import Canvas
from game.ui.editor.playtest import PLAY_KEY
from game.ui.editor.session import EditorSession
from game.ui.layout import Rect
from game.ui.theme import Color
from game.ui.widgets import Widgets
from game.wording import clock

VERDICTS_HEIGHT = 34


def draw_verdicts(canvas: Canvas, ui: Widgets, session: EditorSession, frame: Rect) -> None:
    theme, proving = canvas.theme, session.proving
    bar = Rect(frame.x, frame.y - VERDICTS_HEIGHT, frame.width, VERDICTS_HEIGHT)
    canvas.rect(bar, theme.sunken)
    room = bar.inset(8, 0).cut_bottom(VERDICTS_HEIGHT - 8)[0]
    if session.model.errors or session.model.level is None:
        return
    if not proving.has_goal:
        _draw_tag(canvas, ui, room, "target", theme.muted, "It has no goal yet, so it cannot be won")
        return
    if replay := proving.proof.replay:
        room = _draw_tag(canvas, ui, room, "star", theme.warning, f"You won it in {clock(replay.ticks)}")
    else:
        room = _draw_tag(canvas, ui, room, "star", theme.faint, f"Win it to prove it ({PLAY_KEY})")
    if (report := proving.report) is None:
        _draw_tag(canvas, ui, room, "clock", theme.faint, "Checking that it can be won")
        return
    spots = [*report.deaths, *filter(None, [report.stuck])]
    with canvas.clip(frame):
        for spot in spots:
            _draw_spot(canvas, session, spot, is_death=spot is not report.stuck)
    icon, color = {
        True: ("check", theme.good),
        False: ("cross", theme.danger),
        None: ("warning", theme.warning),
    }[report.winnable]
    show = partial(session.viewport.reveal, Rect.around(spots[-1].x, spots[-1].y, 80, 80)) if spots else None
    _draw_tag(canvas, ui, room, icon, color, plain(report.words), show)


def _draw_tag(
    canvas: Canvas,
    ui: Widgets,
    room: Rect,
    icon: str,
    color: Color,
    words: str,
    on_press: Callable[[], object] | None = None,
) -> Rect:
    """At the right of `room`. Returns the room that is left."""
    theme = canvas.theme
    tag, room = room.cut_right(min(canvas.measure(words, theme.small) + 42, room.width - 6), gap=6)
    hovered = bool(on_press and ui.shortcut(tag, "Show the bot's place", on_press).hovered)
    canvas.rect(tag, theme.raised if hovered else theme.surface, radius=6)
    canvas.icon(icon, tag.x + 15, tag.cy, 14, color)
    ink = theme.muted if color == theme.faint else theme.text
    canvas.text(words, tag.x + 29, tag.cy, size=theme.small, color=ink, width=tag.width - 38)
    return room


def _draw_spot(canvas: Canvas, session: EditorSession, spot: Spot, *, is_death: bool) -> None:
    theme = canvas.theme
    x, y = session.viewport.camera.to_screen(spot.x, spot.y)
    # A pin, so that it is not taken for a thing in the level.
    color = theme.danger if is_death else theme.warning
    canvas.line(x, y, x, y - 14, theme.text, 2)
    canvas.circle(x, y, 3, theme.text)
    canvas.circle(x, y - 24, 13, theme.text)
    canvas.circle(x, y - 24, 11, theme.ink)
    canvas.icon("cross" if is_death else "pause", x, y - 24, 13, color)
    if session.pointer and Rect.around(x, y - 17, 28, 42).contains(*session.pointer):
        words = plain(f"The bot, at {clock(spot.tick)}: {spot.what}")
        tag = Rect.around(x, y - 54, canvas.measure(words, theme.small) + 20, 24)
        canvas.rect(tag, theme.sunken, radius=6)
        canvas.text(words, tag.cx, tag.cy, size=theme.small, align="center")
