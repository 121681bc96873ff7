"""`Picker`: a pop-up to choose from, which also serves as a menu and to ask for a name."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from game.editor.forms.offers import Offer
from game.level.wording import folded
from game.ui.canvas import LINE_HEIGHT, Canvas
from game.ui.editor.forms.pictures import PICTURED, draw_picture
from game.ui.editor.session import EditorSession
from game.ui.layout import SCREEN, Rect
from game.ui.theme import faded
from game.ui.widgets import Widgets

_SEARCH = "Search"
# A shorter list needs no search.
_SEARCHED_FROM = 9
_COLUMNS, _TILE_HEIGHT = 4, 68


@dataclass(slots=True)
class Picker:
    """`typed` makes an offer of whatever is typed, for a name that need not be one of `offers`."""

    title: str
    offers: Sequence[Offer]
    on_pick: Callable[[Offer], object]
    close: Callable[[], object]
    # The height on screen of what opened it.
    y: float
    typed: Callable[[str], Offer] | None = None
    chosen: object = None
    search: str = ""
    hint: str = "Search"
    _shown: bool = False

    def matches(self) -> list[Offer]:
        """The best first."""
        words = folded(self.search)
        found = [each for each in self.offers if words in folded(f"{each.label} {each.description}")]
        found.sort(key=lambda each: (folded(each.label) != words, words not in folded(each.label)))
        return found

    def draw(self, canvas: Canvas, ui: Widgets, session: EditorSession, within: Rect) -> None:
        theme, width = canvas.theme, within.width - 16
        rows = self._rows()
        heights = [self._height(canvas, row, width) for row in rows]
        searches = self.typed is not None or len(self.offers) >= _SEARCHED_FROM
        # Its size follows all the offers, so that it stays still during a search.
        whole = within.height if len(self.offers) >= _SEARCHED_FROM else max(sum(heights), 34 * searches)
        height = min(within.height, whole + 46 + 40 * searches)
        rect = within._replace(y=max(within.y, min(self.y, within.bottom - height)), height=height)
        ui.modal()
        ui.shortcut(SCREEN, "Close picker", self.close)
        ui.block(rect)
        canvas.rect(within.inset(-12, -8), faded(theme.sunken, 0.6))
        canvas.rect(rect, theme.surface, radius=10)
        canvas.rect(rect, theme.accent, radius=10, border=1.5)
        heading, room = rect.inset(8).cut_top(26, gap=4)
        canvas.label(self.title, heading.x + 4, heading.cy, width=heading.width - 32)
        cross = heading.cut_right(26)[0]
        hovered = ui.shortcut(cross, "Cancel", self.close).hovered
        canvas.icon("cross", cross.cx, cross.cy, 13, theme.text if hovered else theme.muted)
        if searches:
            box, room = room.cut_top(32, gap=8)
            ui.field(
                box, _SEARCH, self.search, partial(self._on_search, ui), on_submit=self._submit, limit=200,
                default=True, size=theme.small, placeholder=self.hint,
            )  # fmt: skip
        if not rows:
            words = "Type a name, then press Enter." if self.typed else "Nothing matches."
            canvas.text(words, room.cx, room.y + 14, size=theme.small, color=theme.faint, align="center")
        if not self._shown:
            at = next(
                (at for at, row in enumerate(rows) if any(each.value == self.chosen for each in row)), 0
            )
            ui.scroll_to("picker", sum(heights[:at]) - room.height / 2)
            self._shown = True
        for index, row in ui.rows(room, len(rows), heights, key="picker"):
            pictured = rows[index][0].refers in PICTURED
            cells = row.cut_bottom(2)[1].columns(_COLUMNS if pictured else 1, 2)
            for offer, cell in zip(rows[index], cells, strict=False):
                self._draw_offer(canvas, ui, session, offer, cell)

    def _on_search(self, ui: Widgets, text: str) -> None:
        self.search = text
        ui.scroll_to("picker", 0)

    def _submit(self) -> None:
        if rows := self._rows():
            self.on_pick(rows[0][0])

    def _rows(self) -> list[list[Offer]]:
        """Pictures go several to a row."""
        offers = self.matches()
        if self.typed and self.search and not (offers and folded(offers[0].label) == folded(self.search)):
            offers.insert(0, self.typed(self.search))
        rows: list[list[Offer]] = []
        for offer in offers:
            if (
                rows
                and offer.refers in PICTURED
                and rows[-1][0].refers in PICTURED
                and len(rows[-1]) < _COLUMNS
            ):
                rows[-1].append(offer)
            else:
                rows.append([offer])
        return rows

    @staticmethod
    def _height(canvas: Canvas, row: Sequence[Offer], width: float) -> float:
        if row[0].refers in PICTURED:
            return _TILE_HEIGHT
        size, words = canvas.theme.caption, row[0].description
        return 32 + (min(3, len(canvas.wrap(words, width - 34, size))) * size * LINE_HEIGHT if words else 0)

    def _draw_offer(
        self, canvas: Canvas, ui: Widgets, session: EditorSession, offer: Offer, rect: Rect
    ) -> None:
        theme = canvas.theme
        touch = ui.area(rect, f"pick {offer.label}", partial(self.on_pick, offer), default=True)
        ui.face(rect, touch, selected=self.chosen is not None and offer.value == self.chosen)
        ui.ring(rect.inset(3), touch)
        if offer.refers in PICTURED:
            draw_picture(
                canvas, session, offer.refers, offer.label, Rect.around(rect.cx, rect.y + 25, 38, 38)
            )
            name = offer.label.rpartition("/")[2]
            canvas.text(
                name,
                rect.cx,
                rect.bottom - 11,
                size=11,
                color=theme.muted,
                align="center",
                width=rect.width - 4,
            )
            return
        canvas.text(offer.label, rect.x + 10, rect.y + 15, size=theme.small, bold=True, width=rect.width - 48)
        if offer.description:
            room = Rect(rect.x + 10, rect.y + 26, rect.width - 20, rect.height - 28)
            canvas.paragraph(offer.description.replace("`", ""), room, size=theme.caption, color=theme.muted)
        if offer.refers == "sound":
            button = rect.cut_right(32)[0]
            play = partial(session.app.audio.play, offer.label, session.document.path.parent)
            hovered = ui.shortcut(button, f"hear {offer.label}", play).hovered
            canvas.icon("play", button.cx, button.cy, 13, theme.accent if hovered else theme.muted)
