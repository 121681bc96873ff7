"""`Screen`: the base of everything that fills the window, from the title to a game."""

from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.input.widget_input import WidgetInput
from game.ui.layout import SCREEN
from game.ui.widgets import Widgets


class Screen:
    """`app.push(screen)` shows one, and `app.pop()` closes it."""

    hue = "yellow"
    # Messages show at the top of this.
    toast_area = SCREEN

    def __init__(self, app: App) -> None:
        self.app = app
        self.ui = Widgets(
            app.canvas, lambda what: app.sound("menu_move" if what == "move" else "menu_select")
        )
        self.input = WidgetInput(self.ui, self.back, app.window)

    def title(self) -> str:
        """What follows "Fivefold" in the window's title."""
        return ""

    def music(self) -> str | None:
        return "title"

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Called once a frame, while this screen is the top one."""

    def update_beneath(self, seconds: float) -> None:
        """Called once a frame, while another screen covers this one."""

    def on_return(self) -> None:
        """The screen above this one has closed."""

    def close(self) -> None:
        """Frees what the screen holds."""

    def on_crash(self, error: BaseException) -> str:
        """Saves what it can when an error ends the program. Returns a note of what was saved."""
        return ""

    def back(self) -> None:
        self.app.sound("menu_back")
        self.app.pop()
