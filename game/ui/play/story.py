"""Story text: over the game while it runs, and in full on the pause screen."""

from collections.abc import Sequence

from components.time import TICKS_PER_SECOND
from game.engine import Game
from game.ui.canvas import LINE_HEIGHT, Canvas
from game.ui.context import Context
from game.ui.layout import STAGE, Rect
from game.ui.theme import faded
from game.ui.widgets import Widgets
from game.ui.widgets.scrolling import SCROLLBAR_ROOM
from systems.story import Said, on_show, reading_seconds
from systems.triggering import SoundPlayed

_MOST_SHOWN = 3
_MOST_SOUNDS = 8
_FADE_SECONDS = 0.3
_PADDING_X, _PADDING_Y, _GAP = 20, 11, 6


class StoryTeller:
    """Shows what triggers and signs say, and plays triggers' sounds, in any mode.

    It times each text in real seconds, since a mode may run its ticks at any pace or hold them.
    """

    def __init__(self, game: Game, context: Context) -> None:
        self._game, self._context = game, context
        # Each text on show, oldest first, with the seconds that it has left.
        self._left: dict[str, float] = {}
        self.start_afresh()

    @property
    def telling(self) -> bool:
        return bool(self._left)

    def start_afresh(self) -> None:
        self._left = {text: ticks / TICKS_PER_SECOND for text, ticks in on_show(self._game.world)}
        # A countdown or a shop holds the first tick back, and the opening words are meant for that time.
        for trigger in self._game.level.triggers if not self._game.progress.ticks else ():
            if trigger.when == "start" and not trigger.if_ and not trigger.after:
                self._left |= {each.say: reading_seconds(each.say) for each in trigger.do if each.say}

    def after_tick(self) -> None:
        events = self._game.events_of(Said, SoundPlayed)
        sounds = list(dict.fromkeys(event.sound for event in events if isinstance(event, SoundPlayed)))
        if said := {event.text for event in events if isinstance(event, Said)}:
            if not sounds and said - self._left.keys():
                sounds = ["message"]
            new = {
                text: ticks / TICKS_PER_SECOND for text, ticks in on_show(self._game.world) if text in said
            }
            self._left = {text: left for text, left in self._left.items() if text not in new} | new
        for sound in sounds[:_MOST_SOUNDS]:
            self._context.sound(sound)

    def update(self, seconds: float) -> None:
        """The last words stay beside the results."""
        if self._left and self._game.status == "playing":
            self._left = {text: left - seconds for text, left in self._left.items() if left > seconds}

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """Stacks the newest texts that fit, from the bottom of `area`, or its top if it is high on screen."""
        theme, boxes, room = canvas.theme, list[tuple[str, float, float, float]](), area.height
        for text in list(self._left)[: -_MOST_SHOWN - 1 : -1]:
            size, width, height = _fitted(canvas, text, area)
            if boxes and height > room:
                break
            boxes.insert(0, (text, size, width, height))
            room -= height + _GAP
        y = area.y if area.cy < STAGE.cy else area.y + room + _GAP
        for text, size, width, height in boxes:
            box, newest = Rect(area.cx - width / 2, y, width, height), text == boxes[-1][0]
            with canvas.opacity(self._left[text] / _FADE_SECONDS):
                canvas.rect(box, faded(theme.sunken, 0.92), radius=10)
                canvas.rect(box, theme.accent if newest else theme.line, radius=10, border=1.5)
                canvas.paragraph(text, box.inset(_PADDING_X, _PADDING_Y), size=size, align="center")
            y += height + _GAP


def _fitted(canvas: Canvas, text: str, area: Rect) -> tuple[float, float, float]:
    """The largest font size at which a text fits, and its box's width and height."""
    theme = canvas.theme
    for size in (theme.body, theme.small, theme.caption):
        lines = canvas.wrap(text, area.width - 2 * _PADDING_X - 1, size)
        if (height := len(lines) * size * LINE_HEIGHT + 2 * _PADDING_Y) <= area.height:
            break
    width = max((canvas.measure(line, size) for line in lines), default=0) + 2 * _PADDING_X + 1
    return size, width, min(height, area.height)


def draw_story_so_far(canvas: Canvas, ui: Widgets, rect: Rect, lines: Sequence[str]) -> None:
    """A list that scrolls, and opens at the newest line."""
    theme = canvas.theme
    canvas.label("The story so far", rect.x, rect.y + 10, color=theme.accent)
    room, step = rect.cut_top(34)[1], theme.small * LINE_HEIGHT
    width = room.width - SCROLLBAR_ROOM - 16
    heights = [len(canvas.wrap(line, width, theme.small)) * step + 14 for line in lines]
    for index, row in ui.rows(room, len(lines), heights, key="story", follow=True, focusable=True):
        newest = index == len(lines) - 1
        canvas.rect(
            Rect(row.x, row.y + 2, 3, row.height - 18), theme.accent if newest else theme.line, radius=1.5
        )
        words = Rect(row.x + 14, row.y, width, row.height - 14)
        canvas.paragraph(lines[index], words, size=theme.small, color=theme.text if newest else theme.muted)
