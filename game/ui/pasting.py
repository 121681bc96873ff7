"""Opens a share code or a fumen that a friend has sent."""

from game.sharing import library
from game.sharing.importing import read_pasted
from game.terminal import plain
from game.ui.app import App
from game.ui.opening import open_level
from game.ui.sharing import reporting


def paste_level(app: App, text: str | None = None) -> None:
    """Adds the level to My levels, and plays it. The text is by default the clipboard's."""
    with reporting(app):
        bundle, notes = read_pasted(text or app.window.get_clipboard_text(), library.levels_folder())
        file = library.add(bundle)
        app.toast(plain(" ".join([f"{bundle.get('title') or file.stem} is now in My levels.", *notes])))
        open_level(app, file)
