"""The screen that shows a replay."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from components.time import TICKS_PER_SECOND
from game.replay import Divergence, Playback, ReplayError, library, read_replay
from game.ui.layout import MARGIN, STAGE, Camera, Rect
from game.ui.play.inspector import draw_inspector
from game.ui.play.stage import Stage, context_for
from game.ui.play.strip import Hint, draw_strip
from game.ui.replay.playing_on import play_on
from game.ui.replay.transport import JUMP_SECONDS, SPEEDS, Transport
from game.ui.screen import Screen
from game.ui.theme import faded
from game.wording import clock, outcome

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.canvas import Canvas
    from game.ui.input.keys import Key

BAR, PICTURE = STAGE.cut_bottom(60)
# The whole stage, a little smaller, so that the bar hides none of the game.
SHRUNK = Camera.fit(STAGE, PICTURE)
# After this, a warning makes way for the game until the next pause; its mark stays on the timeline.
WARNING_SECONDS = 8

KEYS = {
    "SPACE": "toggle", "P": "toggle", "LEFT": "rewind", "RIGHT": "forward", "COMMA": "back", "PERIOD": "step",
    "UP": "faster", "DOWN": "slower", "HOME": "start", "END": "end", "F5": "restart", "F3": "inspect",
    "T": "take over", "S": "save",
}  # fmt: skip
PAD = {
    "a": "toggle", "start": "toggle", "dpleft": "rewind", "dpright": "forward", "leftshoulder": "back",
    "rightshoulder": "step", "dpup": "faster", "dpdown": "slower", "y": "take over", "x": "save",
}  # fmt: skip
KEY_HINTS = (
    Hint(("Space",), "Pause"),
    Hint(("Left", "Right"), f"Jump {JUMP_SECONDS} s"),
    Hint((",", "."), "One tick"),
    Hint(("Up", "Down"), "Speed"),
    Hint(("Home", "End"), "Start, end"),
    Hint(("F3",), "Inspect"),
)
PAD_HINTS = (
    Hint(("A",), "Pause"),
    Hint(("Left", "Right"), f"Jump {JUMP_SECONDS} s"),
    Hint(("LB", "RB"), "One tick"),
    Hint(("Up", "Down"), "Speed"),
)


class ReplayScreen(Screen):
    """Owns its playback, and closes it."""

    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app)
        self.playback = playback
        self.stage = Stage(app, playback.game, context_for(app, playback.game, sound=True))
        self.transport = transport = Transport(playback, self.stage)
        self.hue = self.stage.view.hue
        self.inspecting = False
        self.saved = False
        self._warned_for = 0.0
        self._actions: dict[str, Callable[[], object]] = {
            "toggle": transport.toggle,
            "rewind": partial(transport.jump, -1),
            "forward": partial(transport.jump, 1),
            "back": partial(transport.step, -1),
            "step": partial(transport.step, 1),
            "slower": partial(transport.change_speed, -1),
            "faster": partial(transport.change_speed, 1),
            "start": partial(transport.seek, playback.first_tick),
            "end": partial(transport.seek, playback.last_tick),
            "restart": transport.restart,
            "inspect": self._inspect,
            "take over": self.take_over,
            "save": self.save,
        }

    def title(self) -> str:
        return f"Replay of {self.playback.replay.title}"

    def music(self) -> str | None:
        return self.playback.game.mode.name

    def close(self) -> None:
        try:
            self.stage.view.close()
        finally:
            self.playback.close()

    def update(self, seconds: float) -> None:
        self.transport.update(seconds, held=bool(self.ui.dragging))
        if self.playback.divergence:
            self._warned_for += seconds

    def on_key(self, key: Key) -> None:
        if action := KEYS.get(key.name) or KEYS.get(key.place):
            self._actions[action]()
        else:
            super().on_key(key)

    def on_pad(self, pad: int, button: str, down: bool) -> None:
        if down and button in PAD:
            self._actions[PAD[button]]()
        else:
            super().on_pad(pad, button, down)

    def take_over(self) -> None:
        """The viewer plays on from the tick that is shown."""
        self.transport.finish_seeking()
        if self.playback.game.status == "playing":
            self.app.replace(play_on(self.app, self.playback.take_over()))
        else:
            self.app.toast("The game is over here. Go back a little to take over.")

    def save(self) -> None:
        if self.saved:
            return
        try:
            path = library.keep_for_good(self.playback.replay)
        except OSError as error:
            self.app.toast(f"The replay could not be saved: {error}")
        else:
            self.saved = True
            self.app.toast(f"Saved as {path}")

    def _inspect(self) -> None:
        self.inspecting = not self.inspecting

    def draw(self, canvas: Canvas) -> None:
        with canvas.camera(SHRUNK):
            self.stage.draw()
            if self.inspecting:
                draw_inspector(canvas, self.stage, self.ui.pointer and SHRUNK.to_level(*self.ui.pointer))
        self._draw_notice(canvas)
        self._draw_bar(canvas)
        on_pad = self.app.input.device == "pad"
        leave = Hint(("B" if on_pad else "Esc",), "Leave", self.back)
        draw_strip(canvas, self.ui, PAD_HINTS if on_pad else KEY_HINTS, (leave,))

    def _draw_bar(self, canvas: Canvas) -> None:
        transport, ui, on_pad = self.transport, self.ui, self.app.input.device == "pad"
        canvas.rect(BAR, canvas.theme.surface)
        room = BAR.inset(MARGIN, 10)
        middle = "pause" if transport.running else "restart" if self.playback.finished else "play"
        for action, icon in (("back", "step_back"), ("toggle", middle), ("step", "step")):
            place, room = room.cut_left(52 if action == "toggle" else 40, gap=6)
            ui.button(place, "", self._actions[action], icon=icon, key=action, primary=action == "toggle")
        place, room = room.cut_right(120, gap=6)
        ui.button(
            place, "Saved" if self.saved else "Save", self.save, key="Save", enabled=not self.saved,
            shortcut="X" if on_pad else "S",
        )  # fmt: skip
        place, room = room.cut_right(156, gap=6)
        ui.button(place, "Take over", self.take_over, shortcut="Y" if on_pad else "T")
        place, room = room.cut_right(116, gap=14)
        speeds = {speed: f"{speed:g}\N{MULTIPLICATION SIGN}" for speed in SPEEDS}
        ui.choice(place, "Speed", speeds, transport.speed, partial(setattr, transport, "speed"))
        self._draw_timeline(canvas, room.inset(8, 0))

    def _draw_timeline(self, canvas: Canvas, room: Rect) -> None:
        playback, theme, tick = self.playback, canvas.theme, self.transport.tick
        first, last = playback.first_tick, playback.last_tick
        words, line = room.inset(0, -4).cut_top(22)
        place = f"tick {tick:,} of {last:,}"
        if self.stage.pace == TICKS_PER_SECOND:
            place = f"{clock(tick)} / {clock(last)}   {place}"
        taken = canvas.text(
            place, words.right - 10, words.cy, size=theme.small, color=theme.muted, align="right"
        )
        title, width = playback.replay.title, words.width - taken - 40
        canvas.text(title, words.x + 10, words.cy, size=theme.small, bold=True, width=width)
        self.ui.slider(line, "Timeline", tick, self.transport.seek, low=first, high=last, step=1)
        if playback.divergence and last > first:
            share = (playback.divergence.tick - first) / (last - first)
            canvas.icon("diamond", line.x + 10 + (line.width - 20) * share, line.cy, 14, theme.warning)

    def _draw_notice(self, canvas: Canvas) -> None:
        """Says so once play has left the recording, and says how the game ended."""
        theme, playback = canvas.theme, self.playback
        divergence = playback.divergence
        if divergence and playback.game.tick >= divergence.tick:
            if self._warned_for > WARNING_SECONDS and self.transport.running:
                return
            icon, color, text = "warning", theme.warning, _warning(divergence)
        elif playback.finished and self.transport.target is None:
            icon, color, text = "check", theme.accent, _ending(playback)
        else:
            return
        width = min(760.0, canvas.measure(text, theme.small) + 2)
        height = min(4, len(canvas.wrap(text, width, theme.small))) * theme.small * 1.4
        box = Rect(PICTURE.cx - width / 2 - 32, PICTURE.bottom - height - 40, width + 64, height + 28)
        inside = canvas.panel(box, color=faded(theme.surface, 0.96))
        canvas.icon(icon, inside.x + 9, inside.cy, 18, color)
        canvas.paragraph(text, inside.cut_left(30)[1], size=theme.small)


def _warning(divergence: Divergence) -> str:
    if divergence.crashed:
        return divergence.what
    return f"From about tick {divergence.tick:,}, this is not how the game went. {divergence.why}".strip()


def _ending(playback: Playback) -> str:
    if playback.game.status == "playing":
        return "The recording ends here. Take over to play on."
    return outcome(playback.game)


def watch(app: App, path: Path) -> None:
    """Opens a replay above whatever is showing, or says why it cannot."""
    try:
        playback = Playback(read_replay(path))
    except ReplayError as error:
        app.toast(str(error))
    else:
        app.push(ReplayScreen(app, playback))
