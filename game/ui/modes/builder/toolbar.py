"""The buttons. They are in the bottom band, where no piece can lie under them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from components.builder.pieces import Copy
from components.builder.table import Silhouette
from components.pointer.handling import SnapGrid
from game.engine import Game, fresh_seed
from game.level import Level
from game.modes.builder.pictures import picture_level, save_picture, save_puzzle
from game.terminal import plain
from game.ui.context import Context
from game.ui.layout import CONTROL_HEIGHT, MARGIN, Rect
from game.ui.modes.builder.export import export_png
from game.ui.modes.builder.gallery import Gallery
from game.ui.modes.builder.pieces import PieceRenderer
from game.ui.widgets import Widgets

_BUTTON_WIDTH, _BUTTON_GAP = 108, 8


class Toolbar:
    def __init__(self, game: Game, context: Context, pieces: PieceRenderer) -> None:
        self.gallery: Gallery | None = None
        self._game, self._context, self._pieces = game, context, pieces
        # The picture as last saved, to tell whether opening another would lose work.
        self._saved: object = None

    def draw(self, ui: Widgets, band: Rect) -> None:
        game, world = self._game, self._game.world
        room = band.inset(MARGIN, (band.height - CONTROL_HEIGHT) / 2)
        left = room.cut_left(_width_of(4))[0].columns(4, _BUTTON_GAP)
        right = room.cut_right(_width_of(4))[0].columns(4, _BUTTON_GAP)
        playing, any_pieces = game.status == "playing", bool(world.query(Copy))
        ui.button(left[0], "Undo", partial(game.tap, "undo"), icon="undo", enabled=game.history.can_undo)
        ui.button(left[1], "Redo", partial(game.tap, "redo"), icon="redo", enabled=game.history.can_redo)
        ui.button(
            left[2], "Clear", partial(game.tap, "clear"), icon="restart", enabled=any_pieces and playing
        )
        if world.query(Silhouette):
            ui.button(right[3], "Hint", partial(game.tap, "hint"), icon="hint", enabled=playing)
            if getattr(game.level, "generate", None):
                ui.button(right[2], "New", lambda: self._context.play(game.level, fresh_seed()), icon="plus")
            return
        ui.button(
            left[3], "Grid", partial(game.tap, "snap"), icon="bars", selected=world.single(SnapGrid).active
        )
        ui.button(right[0], "Save", self.save, icon="save", enabled=any_pieces)
        ui.button(right[1], "Open", self.show_gallery, icon="folder")
        ui.button(right[2], "PNG", self._export, icon="square", enabled=any_pieces)
        ui.button(right[3], "Puzzle", self._make_puzzle, icon="target", enabled=any_pieces)

    def save(self) -> bool:
        saved = self._write("Saved as", partial(save_picture, self._game))
        if saved:
            self._saved = picture_level(self._game)["picture"]
        return saved

    def show_gallery(self) -> None:
        self.gallery = Gallery(self._open, self.close_gallery)

    def close_gallery(self) -> None:
        self.gallery = None

    def _open(self, level: Level) -> None:
        """The picture on the table is saved first, if it has changed."""
        picture = picture_level(self._game)["picture"]
        if not self._game.history.can_undo or picture in ([], self._saved) or self.save():
            self.close_gallery()
            self._context.play(level, None)

    def _export(self) -> None:
        self._write("Exported as", partial(export_png, self._game.world, self._pieces.color_named))

    def _make_puzzle(self) -> None:
        self._write("It is now among your levels, as", partial(save_puzzle, self._game))

    def _write(self, done: str, write: Callable[[], Path]) -> bool:
        """Tells the player where the file went, or why there is none."""
        try:
            self._context.toast(plain(f"{done} {write()}"))
        except (ValueError, OSError) as error:
            self._context.sound("error")
            self._context.toast(plain(f"Nothing was written. {error}"))
            return False
        return True


def between_puzzle_buttons(band: Rect) -> Rect:
    room = band.inset(MARGIN, 2).cut_left(_width_of(3), _BUTTON_GAP)[1]
    return room.cut_right(_width_of(2), _BUTTON_GAP)[1]


def _width_of(buttons: int) -> float:
    return buttons * (_BUTTON_WIDTH + _BUTTON_GAP) - _BUTTON_GAP
