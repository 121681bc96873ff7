"""The built-in levels' pictures, which come with the game so that a list shows them at once.

`python -m game.ui.menus.album` takes those that are missing or out of date; `--all` takes every one anew.
"""

from __future__ import annotations

import json
import sys
import zlib
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PIL import Image

import assets
from game.files import write_text
from game.level import Listing, catalogue, load_level
from game.registry import mode_names

if TYPE_CHECKING:
    from game.ui.app import App

FOLDER = assets.IMAGES.with_name("previews")
QUALITY = 80


class Album:
    """A picture is good for as long as its level's file stays as it was when the picture was taken."""

    def __init__(self, folder: Path = FOLDER) -> None:
        self._folder = folder

    @cached_property
    def _index(self) -> dict[str, tuple[int, bool]]:
        """By level id: the checksum of its file, and whether it has a goal."""
        try:
            return dict(json.loads((self._folder / "index.json").read_text(encoding="utf-8")))
        except (OSError, ValueError):
            return {}

    def find(self, listing: Listing, *, colorblind: bool) -> tuple[Image.Image, bool] | None:
        """The level's picture and whether it has a goal, or None if there is no good one."""
        try:
            checksum, has_goal = self._index[listing.id]
            if checksum != _checksum(listing.path):
                return None
            with Image.open(self._path(listing, colorblind)) as image:
                return image.convert("RGBA"), has_goal
        except (KeyError, OSError, ValueError):
            return None

    def take(self, app: App, listing: Listing) -> None:
        from game.ui.menus.portraits import photograph, stage_for
        from game.ui.pictures import play_on

        level = load_level(listing.id)
        for colorblind in (False, True):
            app.settings.colorblind = colorblind
            stage = stage_for(app, level)
            play_on(stage, stage.view.preview_ticks())
            if not stage.game.tick:
                stage.view.update(1.0)
            path = self._path(listing, colorblind)
            path.parent.mkdir(parents=True, exist_ok=True)
            photograph(app, stage).convert("RGB").save(path, quality=QUALITY)
            self._index[listing.id] = _checksum(listing.path), stage.game.mode.has_goal(level)
            stage.close()
        lines = (f"  {json.dumps(name)}: {json.dumps(entry)}" for name, entry in sorted(self._index.items()))
        write_text(self._folder / "index.json", "{\n" + ",\n".join(lines) + "\n}\n")

    def _path(self, listing: Listing, colorblind: bool) -> Path:
        return self._folder / f"{listing.id}{'.colorblind' * colorblind}.webp"


def _checksum(path: Path) -> int:
    """Read as text, so that the line ends of a checkout make no difference."""
    return zlib.crc32(path.read_text(encoding="utf-8").encode())


def main() -> None:
    from game.ui.launch import open_window

    window = open_window((640, 360), visible=False)
    from game.profile.settings import Settings
    from game.ui.app import App

    app, album = App(window, Settings()), Album()
    for listing in (each for mode in mode_names() for each in catalogue(mode)):
        if "--all" in sys.argv or album.find(listing, colorblind=False) is None:
            album.take(app, listing)
            print(listing.id)


if __name__ == "__main__":
    main()
