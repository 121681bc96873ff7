"""Shows a level's faults as `check` does: the place, the message, and the line with a mark."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePath

from game.level import Fault
from game.ui.canvas import LINE_HEIGHT, Canvas
from game.ui.layout import CORNER, MARGIN, STAGE, Rect

MOST_IN_PANEL = 5


def short_headline(fault: Fault) -> str:
    """With the file's name in place of its whole path."""
    return fault.headline.replace(fault.file, PurePath(fault.file).name, 1)


def _words_height(canvas: Canvas, fault: Fault, width: float) -> float:
    size = canvas.theme.small
    return min(5, len(canvas.wrap(short_headline(fault), width, size))) * size * LINE_HEIGHT


def fault_height(canvas: Canvas, fault: Fault, width: float) -> float:
    excerpt = canvas.theme.small * LINE_HEIGHT + 14 if fault.excerpt.strip() else 0
    return _words_height(canvas, fault, width) + excerpt + 12


def draw_fault(canvas: Canvas, fault: Fault, rect: Rect) -> None:
    theme = canvas.theme
    words, rest = rect.cut_top(_words_height(canvas, fault, rect.width), gap=4)
    canvas.paragraph(short_headline(fault), words, size=theme.small)
    if fault.excerpt.strip():
        line, _ = rest.cut_top(theme.small * LINE_HEIGHT + 10)
        letter = canvas.measure("0", theme.small, mono=True)
        fits = int((line.width - 20) / letter)
        start = max(0, fault.caret - fits * 3 // 4)
        canvas.rect(line, theme.sunken, radius=6)
        excerpt = fault.excerpt[start : start + fits]
        canvas.text(excerpt, line.x + 10, line.cy - 2, size=theme.small, color=theme.muted, mono=True)
        canvas.rect(
            Rect(line.x + 10 + (fault.caret - start) * letter, line.bottom - 6, letter, 3), theme.danger
        )


def draw_faults(canvas: Canvas, faults: Sequence[Fault], room: Rect) -> None:
    """As many as fit."""
    for fault in faults:
        rect, room = room.cut_top(fault_height(canvas, fault, room.width))
        if room.height < -12:
            return
        draw_fault(canvas, fault, rect)


def draw_fault_panel(canvas: Canvas, faults: Sequence[Fault], heading: str) -> None:
    """Over the top of a game."""
    theme, area, shown = canvas.theme, STAGE.inset(140, MARGIN), faults[:MOST_IN_PANEL]
    height = 60 + sum(fault_height(canvas, fault, area.width - 32) for fault in shown)
    box = area._replace(height=min(area.height, height))
    top, room = canvas.panel(
        box,
    ).cut_top(28, gap=12)
    canvas.rect(box, theme.danger, radius=CORNER, border=2)
    canvas.icon("warning", top.x + 11, top.cy, 22, theme.danger)
    more = f" The first {len(shown)} of {len(faults)}:" if len(faults) > len(shown) else ""
    canvas.text(heading + more, top.x + 32, top.cy, bold=True, width=top.width - 32)
    draw_faults(canvas, shown, room)
