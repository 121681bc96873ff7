"""`PlayScreen`: a mode's view, the controls under it, and whatever lies over it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.ui.faults import draw_fault_panel
from game.ui.input.keymap import ALIASES, INSPECT, LEAVE, PAUSE, RESTART, SLOW, STEP
from game.ui.layout import STAGE
from game.ui.play.dialogs import Choice, draw_badge, draw_briefing, draw_pause, draw_results
from game.ui.play.flow import RESULTS_AFTER_SECONDS
from game.ui.play.hints import game_hints, labels
from game.ui.play.input import PlayInput
from game.ui.play.pad_pointer import draw_pointer
from game.ui.play.strip import Hint, draw_strip

if TYPE_CHECKING:
    from game.mode import Binding
    from game.ui.canvas import Canvas
    from game.ui.play.outcome import Outcome

FADE_SECONDS = 0.15
BRIEFING_SECONDS = 2
LETTERS_PER_SECOND = 18


class PlayScreen(PlayInput):
    """`PlayScreen(app, Run.of(level))` starts a level; with `recorder=`, it plays on in that game."""

    def draw(self, canvas: Canvas) -> None:
        session, pointer = self.session, self.session.context.pointer
        session.stage.draw(None if self.dialog else self.ui)
        if self.inspecting:
            from game.ui.play.inspector import draw_inspector

            draw_inspector(canvas, session.stage, pointer)
        if self.dialog == "pause":
            self._draw_pause(canvas)
        elif self.dialog and session.outcome:
            self._draw_results(canvas, session.outcome)
        elif badge := self._badge():
            draw_badge(canvas, badge)
        else:
            self._draw_briefing(canvas)
        tried = session.steering.tried if session.newcomer else None
        if self.faults:
            draw_fault_panel(
                canvas, self.faults, "The last save has faults, so this is the level as it was before."
            )
        draw_strip(
            canvas, self.ui, game_hints(self.app, session.keymap, session.view, tried), self._common_hints()
        )
        if self.app.input.device == "pad" and session.view.pad_points() and not self.navigates():
            draw_pointer(canvas, *(pointer or (STAGE.cx, STAGE.cy)))

    def _draw_briefing(self, canvas: Canvas) -> None:
        """The level's description, for as long as it takes to read, the first time that it is played."""
        session = self.session
        words = session.game.level.description
        seconds_left = BRIEFING_SECONDS + len(words) / LETTERS_PER_SECOND - session.age
        if words and seconds_left > 0 and session.first_time and session.view.briefs:
            with canvas.opacity(seconds_left / (2 * FADE_SECONDS)):
                draw_briefing(canvas, words)

    def _key(self, binding: Binding) -> str:
        return next(iter(labels(self.app, self.session.keymap, binding)), "")

    def _badge(self) -> str:
        if self.results_hidden:
            return "Click or press Enter for the results"
        if self.paused:
            keys = f"{self._key(STEP)} steps, {self._key(PAUSE)} plays on"
            return f"Paused at tick {self.session.game.tick}: {keys}"
        return "Slow motion" if self.slow else ""

    def _common_hints(self) -> list[Hint]:
        designing = self.inspecting or bool(self.session.run.watched)
        shown: list[tuple[Binding, Callable[[], object] | None]] = [
            (INSPECT, None),
            (STEP, None),
            (SLOW, None),
        ] * designing
        shown += [(PAUSE, self.toggle_pause), (RESTART, self.restart), (LEAVE, self.back)]
        hints = []
        for binding, on_press in shown:
            more = (each for each in self.session.keymap.bindings if ALIASES.get(each.action) is binding)
            if keys := [key for each in (binding, *more) if (key := self._key(each))]:
                hints.append(Hint(list(dict.fromkeys(keys)), binding.label, on_press))
        return hints

    def _draw_pause(self, canvas: Canvas) -> None:
        choices = [
            Choice("Resume", "play", self.toggle_pause),
            Choice("Restart", "restart", self.restart),
            Choice("Settings and controls", "settings", self._open_settings),
            Choice("Leave", "left", self.back),
        ]
        game = self.session.game
        draw_pause(canvas, self.ui, self.session.name, game.level.description, game.seed, choices)

    def _draw_results(self, canvas: Canvas, outcome: Outcome) -> None:
        session = self.session
        main = [Choice("Play again", "restart", self.restart), Choice("Leave", "left", self.back)]
        if session.offered or session.run.following:
            main.insert(0 if outcome.won else 1, Choice("Next", "right", self.go_on))
        lesser = [
            Choice("Hide this", "target", self._hide_results),
            Choice("Save replay", "save", session.save_replay),
        ]
        if session.game.history.can_undo:
            lesser.insert(0, Choice("Undo", "undo", lambda: session.game.tap("undo")))
        shown_for = 60.0 if self.app.settings.less_motion else outcome.age - RESULTS_AFTER_SECONDS
        with canvas.opacity(shown_for / FADE_SECONDS):
            draw_results(canvas, self.ui, session.name, outcome, shown_for, main, lesser)

    def _hide_results(self) -> None:
        self.results_hidden = True

    def _open_settings(self) -> None:
        from game.ui.menus.settings import SettingsScreen

        self.app.push(SettingsScreen(self.app, self.session.game.level))
