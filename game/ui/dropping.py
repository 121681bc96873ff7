"""Opens a file that is dropped on the window: a replay, a pack, a picture, a code or a level."""

from pathlib import Path

from game.level.packs.location import is_pack
from game.mode import ImportRequest
from game.replay import is_replay
from game.sharing import library
from game.sharing.bundle import bundle_of_data
from game.sharing.importing import importer_for, text_to_paste
from game.terminal import plain
from game.ui.app import App
from game.ui.editor.opening import open_editor
from game.ui.editor.screen import EditorScreen
from game.ui.menus.pack_levels import open_dropped_pack
from game.ui.opening import open_level
from game.ui.pasting import paste_level
from game.ui.replay.viewer import watch
from game.ui.sharing import reporting


def open_file(app: App, path: Path) -> None:
    if is_pack(path):
        open_dropped_pack(app, path)
    elif is_replay(path):
        watch(app, path)
    elif path.suffix.lower() == ".png":
        _open_picture(app, path)
    elif text := text_to_paste(path):
        paste_level(app, text)
    else:
        open_level(app, path)


def _open_picture(app: App, picture: Path) -> None:
    """It goes into the level being edited if that is of the picture's mode, and otherwise makes a new one."""
    with reporting(app):
        request = ImportRequest(source=str(picture), folder=library.levels_folder())
        imported = importer_for(request.source).convert(request)
        session = app.screen.session if isinstance(app.screen, EditorScreen) else None
        if session and session.model.mode and imported.data["mode"] in session.model.mode.lineage:
            session.take_in(imported)
        else:
            open_editor(app, library.add(bundle_of_data(imported.data)))
        app.toast(plain(f"Made a silhouette of {picture.name}: {imported.summary}."))
