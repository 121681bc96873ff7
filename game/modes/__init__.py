"""The modes. Each package here has a `MODE` record, imported when it is first needed."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from game.mode import Mode

_MENU_ORDER = ("blocks", "builder", "tiles", "zomzom", "battle", "siege")


def mode_names() -> tuple[str, ...]:
    return tuple(name for name in _MENU_ORDER if find_spec(f"{__name__}.{name}"))


def mode_named(name: str) -> Mode[Any]:
    """The record of one of `mode_names()`."""
    mode: Mode[Any] = import_module(f"{__name__}.{name}.mode").MODE
    return mode
