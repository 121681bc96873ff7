"""The settings screen: sound and display, access, the common keys, and each mode's options and controls."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from game.level import Level, LevelError, catalogue, load_level
from game.registry import mode_named, mode_names
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.keymap import COMMON, Keymap, keymap_of
from game.ui.layout import GAP, Rect
from game.ui.menus.page import MenuPage
from game.ui.menus.rebinding import PAD, Rebinding, RebindingInput
from game.ui.menus.setting_rows import SettingRow, access_rows, general_rows, option_row
from game.ui.mode_views import music_of, view_of
from game.ui.play.strip import KeyHint
from game.ui.widgets import Widgets

# The other sections are named after modes, whose names cannot start with "@".
SECTIONS = {"@general": "Sound and display", "@access": "Access", "@common": "Keys for all modes"}
CONTROL_WIDTH = 400
# With the gap below it.
TAB_HEIGHT = 56


class SettingsScreen(MenuPage):
    """Every change takes effect at once. Opened from a `level`, it starts at that level's controls."""

    heading = "Settings"

    def __init__(self, app: App, level: Level | None = None) -> None:
        super().__init__(app)
        self.rebinding = Rebinding(app)
        self.input = RebindingInput(self, self.rebinding)
        self._level = level
        self._schemes: dict[str, Keymap] = {}
        self._scheme = ""
        self.section = ""
        self._go_to(level.mode if level else "@general")
        if level:
            self.ui.scroll_to("sections", mode_names().index(level.mode) * TAB_HEIGHT)

    def music(self) -> str | None:
        return music_of(self._level) if self._level else "title"

    def hints(self) -> Sequence[KeyHint]:
        if capture := self.rebinding.capture:
            wanted = "a button on the pad" if capture.slot == PAD else "a key, or a mouse button on the slot"
            asked = KeyHint([], f"Press {wanted}.")
            return [asked, KeyHint(["Del"], "Leave it empty")]
        return super().hints()

    def update(self, seconds: float) -> None:
        self.rebinding.update(seconds)

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        side, main = body.cut_left(260, gap=GAP + 4)
        self._draw_tabs(side)
        rows = self._rows()
        heights = [(54 if row.control else 38) * (1 + canvas.theme.text_scale) / 2 for row in rows]
        for index, rect in self.ui.rows(canvas.panel(main), len(rows), heights, key=f"rows {self.section}"):
            self._draw_row(canvas, rows[index], rect.inset(12, 0))

    def _draw_tabs(self, side: Rect) -> None:
        tabs = [*SECTIONS.items(), *((mode, mode_named(mode).title) for mode in mode_names())]
        heights = [TAB_HEIGHT + 18 * (section == "@common") for section, _ in tabs]
        # The list is 4 larger all round than its tabs, so that it does not clip the focus ring.
        for index, row in self.ui.rows(side.inset(-4), len(tabs), heights, key="sections"):
            (section, label), tab = tabs[index], row._replace(height=TAB_HEIGHT).inset(4)
            chosen = section == self.section
            self.ui.button(tab, label, partial(self._go_to, section), selected=chosen, default=chosen)

    def _draw_row(self, canvas: Canvas, row: SettingRow, rect: Rect) -> None:
        theme = canvas.theme
        control, words = rect.cut_right(CONTROL_WIDTH, gap=GAP)
        if row.control is None:
            canvas.label(row.label, words.x, words.cy + 4, color=theme.accent)
            for name, cell in zip(row.columns, control.columns(len(row.columns), 6), strict=True):
                canvas.label(name, cell.cx, cell.cy + 4, color=theme.faint, align="center")
            return
        canvas.line(rect.x, rect.y, rect.right, rect.y, theme.raised)
        note = row.warning or row.help
        canvas.text(row.label, words.x, words.cy - theme.caption * 0.8 * bool(note), width=words.width)
        y, indent = words.cy + theme.body * 0.7, 18 * bool(row.warning)
        if row.warning:
            canvas.icon("warning", words.x + 6, y, 13, theme.danger)
        color = theme.danger if row.warning else theme.muted
        canvas.text(note, words.x + indent, y, size=theme.caption, color=color, width=words.width - indent)
        row.control(self.ui, control.inset(0, control.height / 2 - 18))

    def _rows(self) -> list[SettingRow]:
        if self.section in ("@general", "@access"):
            return (general_rows if self.section == "@general" else access_rows)(self.app)
        keymap, rows = self._schemes[self._scheme], []
        bindings = [each for each in keymap.bindings if (each in COMMON) == (self.section == "@common")]
        if self.section != "@common" and (options := view_of(self.section).options):
            rows = [
                SettingRow("Options"),
                *(option_row(self.app, self.section, option) for option in options),
            ]
        if len(self._schemes) > 1:
            rows.append(SettingRow("Controls of", self._draw_schemes, "Rule sets have their own keys."))
        if not rows and not bindings:
            return [SettingRow("This mode has no keys or options of its own")]
        return [
            *rows,
            *self.rebinding.rows(keymap, bindings),
            SettingRow("Back to the defaults", partial(self._draw_reset, keymap)),
        ]

    def _draw_schemes(self, ui: Widgets, rect: Rect) -> None:
        ui.choice(
            rect,
            "Controls of",
            {name: name for name in self._schemes},
            self._scheme,
            partial(setattr, self, "_scheme"),
        )

    def _draw_reset(self, keymap: Keymap, ui: Widgets, rect: Rect) -> None:
        def reset() -> None:
            common = self.section == "@common"
            self.rebinding.reset(keymap, [each for each in keymap.bindings if (each in COMMON) == common])
            for option in () if common else view_of(self.section).options:
                self.app.change_entry("options", f"{self.section}.{option.name}", None)

        ui.button(rect, "Reset", reset, icon="undo")

    def _go_to(self, section: str) -> None:
        self.section = section
        self.hue = "yellow" if section in SECTIONS else view_of(section).hue
        if section in SECTIONS:
            # When opened from a level, the common keys are checked for conflicts with that level's.
            keymap = (
                keymap_of(self._level, self.app.settings)
                if self._level
                else Keymap("", (), self.app.settings)
            )
            self._schemes = {"": keymap}
        else:
            self._schemes = self._schemes_of(section)
        self._scheme = next(iter(self._schemes))

    def _schemes_of(self, mode: str) -> dict[str, Keymap]:
        """Each different set of bindings among the mode's levels, named after the first level that has it."""
        levels = [self._level] if self._level and self._level.mode == mode else []
        for listing in catalogue(mode):
            with suppress(LevelError):
                levels.append(load_level(listing.id))
        if not levels:
            with suppress(LevelError):
                levels.append(load_level({"mode": mode}))
        schemes: dict[str, Keymap] = {}
        for level in levels:
            keymap = keymap_of(level, self.app.settings)
            if not any(set(keymap.bindings) <= set(known.bindings) for known in schemes.values()):
                schemes.setdefault(level.title or mode_named(mode).title, keymap)
        return schemes or {"": Keymap(mode, view_of(mode).bindings, self.app.settings)}
