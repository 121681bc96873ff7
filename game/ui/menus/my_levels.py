"""The levels in the player's own folder. The list follows the folder while it is on screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.editor import drafts
from game.level import Listing, levels_in
from game.registry import mode_named
from game.sharing import library
from game.terminal import plain
from game.ui.app import App
from game.ui.canvas import Canvas
from game.ui.editor.opening import open_editor
from game.ui.input.keys import CTRL
from game.ui.layout import Rect
from game.ui.menus.level_list import LevelList
from game.ui.menus.level_tiles import draw_no_levels
from game.ui.menus.pack_maker import PackMaker
from game.ui.menus.page import HEADER
from game.ui.pasting import paste_level
from game.ui.play.dialogs import DialogButton, draw_prompt
from game.ui.play.strip import KeyHint
from game.ui.sharing import open_folder, reporting

POLL_SECONDS = 1.0


class MyLevels(LevelList):
    """Packs, then levels by mode, then by each level's `group`. A broken file is listed with its fault."""

    heading = "My levels"
    hue = "blue"

    def __init__(self, app: App) -> None:
        super().__init__(app, ())
        self.folder = library.levels_folder()
        self._stamps: dict[Path, tuple[int, int]] | None = None
        self._wait = 0.0
        # Where each deleted level's files went, the latest last.
        self._deleted: list[dict[Path, Path]] = []
        self._new_title = ""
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

    def on_return(self) -> None:
        self._scan()

    def _scan(self) -> None:
        self._wait = POLL_SECONDS
        # A file may be deleted during the scan; the next scan corrects the list.
        with suppress(OSError):
            files = (path for path in self.folder.rglob("*") if path.is_file())
            stamps = {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in files}
            if stamps != self._stamps:
                known = {each.id for each in self.listings}
                self.show(sorted(levels_in(self.folder), key=_place))
                if known and (added := next((each for each in self.listings if each.id not in known), None)):
                    self.select(added)
                if known - {each.id for each in self.listings}:
                    self.dialog = None
                self._stamps = stamps
                self.app.previews.forget(listing.id for listing in self.listings)
                self.app.textures.forget_files()

    # Drawing

    def hints(self) -> Sequence[KeyHint]:
        undo = [KeyHint([f"{CTRL} Z"], "Undo delete", self._undo_delete, lit=True)] * bool(self._deleted)
        new = [KeyHint(["N"], "New", self._new), KeyHint([f"{CTRL} V"], "Paste a code", self._paste)]
        return [*(super().hints() if self.listings else ()), *new, *undo]

    def draw_header(self, canvas: Canvas, room: Rect) -> None:
        loose = [each for each in self.listings if each.mode and not each.pack]
        folder, pack, paste, new = HEADER.inset(0, 3).cut_right(4 * 176)[0].columns(4, 8)
        self.ui.button(folder, "Open folder", partial(open_folder, self.app, self.folder), icon="folder")
        make_pack = partial(self._make_pack, loose)
        self.ui.button(pack, "Make a pack", make_pack, icon="bars", enabled=bool(loose))
        self.ui.button(paste, "Paste a code", self._paste, icon="paste")
        self.ui.button(new, "New level", self._new, icon="plus", primary=bool(self.listings))
        super().draw_header(canvas, room._replace(width=folder.x - 24 - room.x))

    def draw_body(self, canvas: Canvas, body: Rect) -> None:
        super().draw_body(canvas, body)
        if not self.listings:
            words = "Draw a level of your own, paste a friend's code, or drop their pack on the window."
            draw_no_levels(canvas, self.ui, body, words, self._new)

    def _draw_rename(self, listing: Listing, canvas: Canvas) -> None:
        choices = [
            DialogButton("Rename", "pencil", partial(self._rename, listing)),
            DialogButton("Cancel", "", self.back),
        ]
        draw_prompt(canvas, self.ui, "Title", self._new_title, partial(setattr, self, "_new_title"), choices)

    # What the buttons and keys do

    def shortcuts(self) -> dict[str, Callable[[], object]]:
        own = {"N": self._new, "CTRL+V": self._paste, "CTRL+Z": self._undo_delete}
        return super().shortcuts() | own

    def actions(self, listing: Listing) -> list[DialogButton]:
        actions = super().actions(listing)
        if listing.pack or listing.path.suffix.lower() != ".json":
            return [*actions, DialogButton("Delete the pack", "trash", partial(self._delete, listing), "Del")]
        return [
            *actions,
            DialogButton("Rename", "pencil", partial(self._ask_title, listing), "F2"),
            DialogButton("Duplicate", "plus", partial(self._duplicate, listing), f"{CTRL} D"),
            DialogButton("Delete", "trash", partial(self._delete, listing), "Del"),
        ]

    def _new(self) -> None:
        self.app.previews.stop()
        open_editor(self.app, library.new_file())

    def _paste(self) -> None:
        self.app.previews.stop()
        paste_level(self.app)

    def _make_pack(self, levels: Sequence[Listing]) -> None:
        self.app.push(PackMaker(self.app, levels))

    def _ask_title(self, listing: Listing) -> None:
        self._new_title = listing.title
        self.open_dialog(partial(self._draw_rename, listing))

    def _rename(self, listing: Listing) -> None:
        self.close_dialog()
        with reporting(self.app):
            library.rename(listing.path, self._new_title.strip() or listing.title)
        self._scan()

    def _duplicate(self, listing: Listing) -> None:
        with reporting(self.app):
            library.duplicate(listing.path, listing.title)
        self._scan()

    def _delete(self, listing: Listing) -> None:
        pack = listing.pack
        path = (pack.root.archive or pack.root.folder) if pack else listing.path
        with reporting(self.app):
            if pack and path == self.folder.resolve():
                raise ValueError(
                    "This pack is the whole folder of My levels, so it is not deleted from here."
                )
            self._deleted.append(library.delete(path))
            drafts.drop(path)
            name = plain(pack.title if pack else listing.title)
            self.app.toast(f"Moved {name} to the trash folder. {CTRL} Z brings it back.")
        self._scan()

    def _undo_delete(self) -> None:
        if self._deleted:
            with reporting(self.app):
                library.restore(self._deleted.pop())
            self._scan()


def _place(listing: Listing) -> tuple[int, str]:
    return (0, "") if listing.pack else (1 if listing.mode else 2, listing.mode)
