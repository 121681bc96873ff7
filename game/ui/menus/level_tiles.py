"""How a level looks in a list: its tile, and the panel of details beside the list."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from game.level import Listing
from game.profile.records import Record
from game.terminal import command_name
from game.ui.canvas import Canvas
from game.ui.faults import draw_faults, short_headline
from game.ui.layout import CORNER, STAGE, Rect
from game.ui.previews.loader import Preview
from game.ui.theme import WHITE, mix

PICTURE_SHAPE = STAGE.height / STAGE.width
TILE_INSET = 6


@dataclass(frozen=True, slots=True)
class LevelCard:
    """All that is known of a listed level. `preview` is None until it has been made."""

    listing: Listing
    record: Record
    preview: Preview | None
    unfinished: bool

    @property
    def has_stars(self) -> bool:
        return bool(self.record.stars or (self.preview and self.preview.has_goal))


def tile_height(canvas: Canvas, width: float) -> float:
    return (width - 2 * TILE_INSET) * PICTURE_SHAPE + 2 * TILE_INSET + canvas.theme.small * 2.9 + 6


def draw_tile(canvas: Canvas, rect: Rect, card: LevelCard, *, selected: bool) -> None:
    theme = canvas.theme
    canvas.rect(rect, mix(theme.raised, WHITE, 0.02) if selected else theme.surface, radius=CORNER - 2)
    inside = rect.inset(TILE_INSET)
    picture, words = inside.cut_top(inside.width * PICTURE_SHAPE, gap=5)
    _draw_picture(canvas, picture, card)
    name, below = words.inset(5, 0).rows(2, 0)
    canvas.text(card.listing.title, name.x, name.cy, size=theme.small * 1.07, bold=True, width=name.width)
    if card.has_stars:
        stars, below = below.cut_right(46, gap=4)
        canvas.stars(card.record.stars, stars.cx, stars.cy, 14)
    if card.preview and card.preview.faults:
        status, color = short_headline(card.preview.faults[0]).partition(": ")[2], theme.danger
    elif card.unfinished:
        status, color = "In progress", theme.accent
    elif card.record.results:
        status, color = card.record.results[0].words, theme.muted
    else:
        status, color = "Played" if card.record.plays else "New", theme.faint
    canvas.text(status, below.x, below.cy, size=theme.caption, color=color, width=below.width)
    if selected:
        canvas.rect(rect, theme.accent, radius=CORNER - 2, border=2)


def draw_details(canvas: Canvas, rect: Rect, card: LevelCard) -> None:
    theme = canvas.theme
    room = canvas.panel(rect).inset(0, 2)
    faults = card.preview.faults if card.preview else ()
    if not faults:
        picture, room = room.cut_top(room.width * PICTURE_SHAPE, gap=14)
        _draw_picture(canvas, picture, card)
    name, room = room.inset(4, 0).cut_top(theme.heading * 1.5, gap=6)
    if card.has_stars:
        stars, name = name.cut_right(70, gap=8)
        canvas.stars(card.record.stars, stars.cx, stars.cy, 21)
    canvas.text(card.listing.title, name.x, name.cy, size=theme.heading, bold=True, width=name.width)
    if faults:
        draw_faults(canvas, faults, room)
        return
    step = theme.small * 1.75
    results = card.record.results[: 5 if theme.text_scale == 1 else 3]
    table, room = room.cut_bottom(step * (1 + max(1, len(results))) + 10, gap=8)
    canvas.paragraph(card.listing.description, room, size=theme.small * 1.07, color=theme.muted)
    _draw_results(canvas, table, card.record, step)


def _draw_results(canvas: Canvas, table: Rect, record: Record, step: float) -> None:
    theme = canvas.theme
    canvas.line(table.x, table.y, table.right, table.y, theme.line)
    y = table.y + 10 + step / 2
    canvas.label("Best results", table.x, y)
    if not record.results:
        canvas.text("None yet.", table.x, y + step, size=theme.small, color=theme.faint)
    for place, result in enumerate(record.results, 1):
        y += step
        if y > table.bottom:
            break
        canvas.text(str(place), table.x, y, size=theme.small, color=theme.accent, bold=True)
        taken = canvas.text(
            result.day, table.right, y, size=theme.caption, color=theme.faint, align="right", width=110
        )
        canvas.text(result.words, table.x + 22, y, size=theme.small, width=table.width - 32 - taken)


def _draw_picture(canvas: Canvas, rect: Rect, card: LevelCard) -> None:
    if card.preview and card.preview.texture:
        canvas.image(card.preview.texture, rect)
        return
    canvas.rect(rect, canvas.theme.background)
    if card.preview and card.preview.faults:
        canvas.icon("warning", rect.cx, rect.cy, 36, canvas.theme.danger)


def draw_no_levels(canvas: Canvas, body: Rect, words: str, mode: str, folder: Path) -> None:
    """In place of an empty list: `words`, and the command that makes a first level in `folder`."""
    theme = canvas.theme
    canvas.panel(body)
    canvas.icon("folder", body.cx, body.y + 150, 64, theme.accent)
    canvas.text("No levels here yet", body.cx, body.y + 226, size=theme.heading, bold=True, align="center")
    canvas.paragraph(words, Rect(body.cx - 300, body.y + 254, 600, 70), color=theme.muted, align="center")
    command = f'{command_name()} new {mode} "{folder / "mine.json"}"'
    width = min(body.width - 96, canvas.measure(command, theme.small, mono=True))
    box = Rect.around(body.cx, body.y + 356, width + 40, 44)
    canvas.rect(box, theme.sunken, radius=8)
    canvas.text(command, box.cx, box.cy, size=theme.small, mono=True, align="center", width=width + 1)
