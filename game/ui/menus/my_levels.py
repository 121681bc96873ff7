"""The levels in the player's own folder. The list follows the folder while it is on screen."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from game.level import Listing, levels_in
from game.registry import mode_named, mode_names
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.layout import Rect
from game.ui.menus.level_list import LevelList
from game.ui.menus.level_tiles import draw_no_levels

POLL_SECONDS = 1.0


class MyLevels(LevelList):
    """Packs, then levels by mode, then by each level's `group`. A broken file is listed with its fault."""

    heading = "My levels"
    hue = "blue"

    def __init__(self, app: App) -> None:
        super().__init__(app, ())
        self.folder = app.home / "levels"
        self.subheading = str(self.folder)
        self._stamps: dict[Path, tuple[int, int]] | None = None
        self._wait = 0.0
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
        self._scan()

    def group_of(self, listing: Listing) -> str:
        if listing.pack:
            return listing.pack.title
        if not listing.mode:
            return "Other files"
        return "  ·  ".join(filter(None, (mode_named(listing.mode).title, listing.group)))

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if self._wait <= 0:
            self._scan()
        super().update(seconds)

    def _scan(self) -> None:
        self._wait = POLL_SECONDS
        # A file may be deleted during the scan; the next scan corrects the list.
        with suppress(OSError):
            files = (path for path in self.folder.rglob("*") if path.is_file())
            stamps = {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in files}
            if stamps != self._stamps:
                self.show(sorted(levels_in(self.folder), key=_place))
                self._stamps, self._confirming = stamps, None
                self.app.previews.forget(listing.id for listing in self.listings)
                self.app.textures.forget_files()

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        if self.listings:
            super().draw_body(canvas, body)
            return
        words = (
            "Levels and packs in the folder above appear here, and one dropped on the window opens. To begin:"
        )
        draw_no_levels(canvas, body, words, mode_names()[0], self.folder)


def _place(listing: Listing) -> tuple[int, str]:
    return (0, "") if listing.pack else (1 if listing.mode else 2, listing.mode)
