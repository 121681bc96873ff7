"""Opens a file that is dropped on the window: a replay, a pack or a level."""

from pathlib import Path

from game.level.packs.location import is_pack
from game.replay import is_replay
from game.ui.app import App
from game.ui.menus.pack_levels import open_dropped_pack
from game.ui.opening import open_level
from game.ui.replay.viewer import watch


def open_file(app: App, path: Path) -> None:
    if is_pack(path):
        open_dropped_pack(app, path)
    elif is_replay(path):
        watch(app, path)
    else:
        open_level(app, path)
