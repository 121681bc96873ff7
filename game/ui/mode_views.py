"""Finds the view that shows a mode."""

from importlib import import_module
from importlib.util import find_spec

from game.ui.view import ModeView


def view_of(mode: str) -> type[ModeView]:
    """The mode's `VIEW`. A mode that has none yet is shown as its shapes."""
    name = f"game.ui.modes.{mode}"
    view: type[ModeView] = import_module(name if find_spec(name) else "game.ui.play.outlines").VIEW
    return view
