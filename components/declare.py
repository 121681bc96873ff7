"""The one declaration from which a component's storage, JSON form, schema and reference all follow.

A field annotated with a described `pydantic.Field` is the designer's to set. Any other field is the
rules' own state: it is saved and hashed, but has no JSON form. Fields hold finite numbers, text,
tuples, lists, dicts, dataclasses and NumPy arrays; never sets, whose order varies.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Declaration:
    """How a component is written, stored and saved. See `component`."""

    key: str | None = None
    short: tuple[str, ...] = ()
    columns: bool = False
    cosmetic: bool = False
    survives_undo: bool = False


UNDECLARED = Declaration()


@dataclass_transform()
def component(
    *,
    key: str | None = None,
    short: tuple[str, ...] = (),
    columns: bool = False,
    cosmetic: bool = False,
    survives_undo: bool = False,
) -> Callable[[type[T]], type[T]]:
    """Makes a class a component: a slots dataclass that a world can save, restore and hash.

    Args:
        key: Its name in a prefab. Without one, levels cannot set it.
        short: The fields of its short JSON form: one gives `"health": 30`, several `"position": [x, y]`.
        columns: Crowds carry it, so a world keeps its `float`, `int`, `bool` and `str` fields in arrays.
        cosmetic: No rule reads it, so the hash leaves it out.
        survives_undo: Undo and redo leave it as it is, like the keys being held.
    """

    def declare(cls: type[T]) -> type[T]:
        cls.__declaration__ = Declaration(key, short, columns, cosmetic, survives_undo)  # type: ignore[attr-defined]
        return dataclass(slots=True)(cls)

    return declare


def declaration(kind: type) -> Declaration:
    """How `kind` was declared. A plain dataclass counts as a component with no options."""
    return getattr(kind, "__declaration__", UNDECLARED)
