"""Drives a real window from a test or a script, a frame at a time.

    with Harness() as window:
        game = window.play("blocks/classic", seed=1)
        window.key("LEFT")
        window.click(640, 300)
        window.press("Restart")  # a widget, by its label or key
        window.wait(2)
        window.screenshot("blocks.png")

Time passes only when it is asked to, so the same happens on any machine.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from PIL.Image import Image

from game.engine import Game
from game.level import Level, load_level
from game.ui.input.robot import robot_for
from game.ui.launch import open_window
from game.ui.play.run import PlayRequest
from game.unattended import attach_bot

if TYPE_CHECKING:
    from game.ui.play.screen import PlayScreen
    from game.ui.screen import Screen
    from game.ui.view import ModeView

FRAME = 1 / 60


class Harness:
    """Points are the logical screen's; `at` gives one for a point of the level. Keys are `arcade.key` names.

    Each input is followed by one frame, and so by one tick. With `real_input`, it goes through the X
    server if xdotool is installed; otherwise it enters as the window's own events.
    """

    def __init__(self, size: tuple[int, int] = (1280, 720), *, real_input: bool = True) -> None:
        self.window = open_window(size)
        self.window.set_location(0, 0)
        self.window.set_vsync(False)
        # Whatever imports arcade must wait for `open_window`, here and below.
        from game.ui.app import App
        from game.ui.dropping import open_file

        self._new_app = partial(App, self.window, open_file=open_file)
        self.app = self._new_app()
        self.robot = robot_for(self.window, real_input)
        self._drawn = self._laid_out = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.robot.let_go()
        self.app.close()
        self.window.close()

    def reset(self) -> None:
        """Starts the program afresh in the same window, reading the user's folder again."""
        self.robot.let_go()
        self.app.close()
        self.window.switch_to()
        self.app = self._new_app()

    def resize(self, width: int, height: int) -> None:
        self.window.set_size(width, height)
        self.robot.settle()
        self.window.flip()

    # What is showing

    def show(self, screen: Screen) -> None:
        self.app.push(screen)
        self.app.skip_transition()
        self._drawn = self._laid_out = False

    def play(
        self, level: Level | str | Path | Mapping[str, Any], seed: int | None = 1, *, bot: bool = False
    ) -> Game:
        """Opens the play screen, at tick 0."""
        from game.ui.play.screen import PlayScreen

        self.show(
            PlayScreen(
                self.app, PlayRequest.of(level if isinstance(level, Level) else load_level(level), seed)
            )
        )
        if bot:
            attach_bot(self.game)
        return self.game

    @property
    def screen(self) -> PlayScreen:
        return self.app.screen  # type: ignore[return-value]

    @property
    def game(self) -> Game:
        """The one now on the play screen: a restart makes another."""
        return self.screen.session.game

    @property
    def view(self) -> ModeView:
        return self.screen.session.view

    @property
    def title(self) -> str:
        return str(self.window.caption)

    def at(self, x: float, y: float) -> tuple[float, float]:
        self._lay_out()
        return self.view.camera.to_screen(x, y)

    # Time

    def frames(self, count: int = 1, seconds: float = FRAME) -> None:
        """Lets frames pass. They are drawn only when something needs to see them."""
        for _ in range(count):
            self.app.update(seconds)
        self._drawn = self._laid_out = False

    def wait(self, seconds: float) -> None:
        self.frames(round(seconds / FRAME))

    def draw(self) -> None:
        if not self._drawn:
            self.window.on_draw()
            self._drawn = self._laid_out = True

    def _lay_out(self) -> None:
        """Input needs only the places of the widgets, which a tiny frame gives at a fraction of the cost."""
        if not self._laid_out:
            self.window.picture(self.app.draw, (128, 72))
            self._laid_out = True

    # Input

    def key(self, *keys: str) -> None:
        """Taps each in turn. "LCTRL+Z" holds one for the other."""
        for chord in keys:
            self._lay_out()
            self.robot.keys(down=chord.split("+"), up=chord.split("+")[::-1])
            self.frames()

    def hold(self, key: str) -> None:
        self.robot.keys(down=[key])
        self.frames()

    def release(self, key: str) -> None:
        self.robot.keys(up=[key])
        self.frames()

    def type(self, text: str) -> None:
        self._lay_out()
        self.robot.type(text)
        self.frames()

    def move(self, x: float, y: float) -> None:
        self.pointer(x, y)

    def click(self, x: float, y: float, button: str = "left") -> None:
        self.pointer(x, y, down=button, up=button)

    def drag(self, start: tuple[float, float], end: tuple[float, float], button: str = "left") -> None:
        self.pointer(*start, down=button)
        self.pointer(*end, up=button)

    def wheel(self, x: float, y: float, amount: int) -> None:
        self.pointer(x, y)
        self.robot.wheel(amount)
        self.frames()

    def pointer(self, x: float, y: float, *, down: str = "", up: str = "") -> None:
        """Moves there, then presses or lets go of a button: half of a drag."""
        self._lay_out()
        self.robot.pointer(*self._pixel(x, y), down, up)
        self.frames()

    def press(self, widget: str) -> None:
        """Clicks a widget."""
        if widget not in self.widgets():
            raise LookupError(f"There is no widget {widget!r} on screen, only {self.widgets()}.")
        rect = self.screen.ui.routing.controls[widget].rect
        self.click(rect.cx, rect.cy)

    def widgets(self) -> list[str]:
        self._lay_out()
        return [key for key in self.screen.ui.routing.controls if key.strip("'")]

    def pad(self, *buttons: str) -> None:
        """Taps buttons of the first gamepad."""
        for button in buttons:
            self._lay_out()
            self.app.input.on_pad(0, button, True)
            self.app.input.on_pad(0, button, False)
            self.frames()

    def stick(self, stick: str, x: float, y: float) -> None:
        self.app.input.on_stick(0, stick, x, y)
        self.frames()

    # Pixels

    def screenshot(self, path: str | Path | None = None, size: tuple[int, int] | None = None) -> Image:
        """The window's pixels, or the same screen drawn at another `size`."""
        import arcade

        self.draw()
        image = self.window.picture(self.app.draw, size) if size else arcade.get_image().convert("RGB")
        if path is not None:
            image.save(path)
        return image

    def pixel(self, x: float, y: float) -> tuple[int, int, int]:
        import arcade

        self.draw()
        column, row = self._pixel(x, y)
        red, green, blue = arcade.get_pixel(column, self.window.height - 1 - row)[:3]
        return red, green, blue

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        from game.ui.render.surface import letterbox

        column, row = letterbox(*self.window.get_size()).to_screen(x, y)
        return round(column), round(row)
