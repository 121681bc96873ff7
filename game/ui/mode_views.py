"""Finds a mode's view and music from its record."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

import assets
from game.registry import mode_named, resolve
from game.ui.mod_errors import reported
from game.ui.theme import Theme
from game.ui.view import ModeView

if TYPE_CHECKING:
    from game.level import Level


def view_of(mode: str) -> type[ModeView]:
    """A mode that has no view, or whose view cannot be loaded, is drawn as outlines."""
    return _loaded(mode_named(mode).view, mode)


@cache
def _loaded(reference: object, mode: str) -> type[ModeView]:
    """Cached, so that a view that fails to import is tried only once."""
    if reference is not None:
        with reported(mode, "view"):
            view = resolve(reference)
            if not (isinstance(view, type) and issubclass(view, ModeView)):
                raise TypeError(f"{view!r} is not a subclass of ModeView.")
            Theme().color(view.hue)  # Raises for an unknown colour, before any menu uses it.
            return view
    # Imported late: it needs the systems, and the first frame does not.
    from game.ui.play.outlines import OutlineView

    return OutlineView


def music_of(level: Level) -> str | None:
    """The level's own track or file, or else the track of its mode or of the one that this extends."""
    if level.music and not assets.is_built_in(level.music):
        return str(level.folder / level.music)
    return next((name for name in (level.music, *mode_named(level.mode).lineage) if name in _tracks()), None)


@cache
def _tracks() -> frozenset[str]:
    return frozenset(assets.music_names())
