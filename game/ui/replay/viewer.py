"""The screen that shows a replay."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from components.time import TICKS_PER_SECOND
from game.replay import Playback, ReplayError, library, read_replay
from game.ui.layout import MARGIN, STAGE, Camera, Rect
from game.ui.play.inspector import draw_inspector
from game.ui.play.run import Run
from game.ui.play.screen import PlayScreen
from game.ui.play.stage import Stage, context_for
from game.ui.play.strip import Hint, draw_strip
from game.ui.replay.notice import draw_warning, remark
from game.ui.replay.transport import JUMP_SECONDS, SPEEDS, Transport
from game.ui.screen import Screen
from game.wording import clock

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
    """Owns its playback, and closes it. With `resume`, it winds to the end and hands over, paused."""

    def __init__(self, app: App, playback: Playback, *, resume: bool = False) -> None:
        super().__init__(app)
        self.playback = playback
        self.stage = Stage(app, playback.game, context_for(app, playback.game, sound=True))
        self.transport = transport = Transport(playback, self.stage)
        self.hue = self.stage.view.hue
        self.inspecting = False
        self.saved = False
        self._warned_for = 0.0
        self._resuming = resume
        if resume:
            transport.seek(playback.last_tick)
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
        if self._resuming and self.transport.target is None:
            self._resuming = False
            # If play took another course, the viewer stays to say so, and taking over is the player's choice.
            if self.playback.finished and self.playback.divergence is None:
                self.take_over(paused=True)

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

    def take_over(self, *, paused: bool = False) -> None:
        """The viewer plays on from the tick that is shown."""
        if self.playback.game.status == "playing":
            # It sets no record: it may have been someone else's game until now, or been tried many times.
            run = Run(self.playback.game.level, self.playback.game.seed)
            screen = PlayScreen(self.app, run, self.playback.take_over())
            self.app.replace(screen)
            screen.pause(paused)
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
        divergence, due = self.playback.divergence, self._warned_for < WARNING_SECONDS
        if divergence and self.playback.game.tick >= divergence.tick and (due or not self.transport.running):
            draw_warning(canvas, divergence)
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
        said, width = remark(self.transport), words.width - taken - 40
        x = words.x + 10
        room_for_title = width * 0.4 if said else width
        title = canvas.text(
            playback.replay.title, x, words.cy, size=theme.small, bold=True, width=room_for_title
        )
        if said:
            canvas.text(
                said, x + title + 12, words.cy, size=theme.small, color=theme.accent, width=width - title - 12
            )
        self.ui.slider(line, "Timeline", tick, self.transport.seek, low=first, high=last, step=1)
        if playback.divergence and last > first:
            share = (playback.divergence.tick - first) / (last - first)
            canvas.icon("diamond", line.x + 10 + (line.width - 20) * share, line.cy, 14, theme.warning)


def watch(app: App, path: Path, *, resume: bool = False) -> None:
    """Opens a replay above whatever is showing, or says why it cannot."""
    try:
        playback = Playback(read_replay(path))
    except ReplayError as error:
        app.toast(str(error))
    else:
        app.push(ReplayScreen(app, playback, resume=resume))
