"""Copying codes to the clipboard, and telling the player when an action on their files fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import typer

from game.level import Level, LevelError, load_level
from game.registry import mode_named, mode_names
from game.sharing.bundle import Bundle, bundle_as_played, bundle_to_send
from game.sharing.codes import code_of
from game.sharing.importing import exported
from game.terminal import plain
from game.ui.app import App
from game.ui.input.keys import CTRL
from game.ui.play.dialogs import DialogButton


@contextmanager
def reporting(app: App) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as error:
        app.sound("error")
        if isinstance(error, LevelError):
            app.toast(plain(f"{Path(error.faults[0].file).name} has a fault. {error.faults[0].message}"))
        elif isinstance(error, OSError) and error.filename:
            app.toast(plain(f"{Path(error.filename).name}: {error.strerror}."))
        else:
            app.toast(plain(str(error)))


def copy_buttons(app: App, source: str, mode: str) -> list[DialogButton]:
    """One for a share code, and one for each other form that the mode can write."""
    kinds = mode_named(mode).exporters if mode in mode_names() else ()
    return [
        DialogButton("Copy a code", "copy", partial(copy_code, app, source)),
        *(DialogButton(f"Copy a {kind}", "copy", partial(_copy_as, app, source, kind)) for kind in kinds),
    ]


def copy_code(app: App, source: str) -> None:
    _copy(app, partial(bundle_to_send, source), "the level's code")


def copy_game(app: App, level: Level, seed: int) -> None:
    _copy(app, partial(bundle_as_played, level, seed), f"a code with seed {seed}")


def _copy(app: App, bundle: Callable[[], Bundle], what: str) -> None:
    with reporting(app):
        app.window.set_clipboard_text(code := code_of(bundle()))
        app.toast(f"Copied {what} ({len(code):,} characters). A friend presses {CTRL} V on the title screen.")


def _copy_as(app: App, source: str, kind: str) -> None:
    with reporting(app):
        app.window.set_clipboard_text(exported(load_level(source), kind))
        app.toast(f"Copied as a {kind}.")


def open_folder(app: App, folder: Path) -> None:
    """In the system's file manager."""
    with reporting(app):
        folder.mkdir(parents=True, exist_ok=True)
        if typer.launch(str(folder)):
            app.window.set_clipboard_text(str(folder))
            app.toast(plain(f"No file manager was found, so the folder's path was copied: {folder}"))
