"""Declares a component. Its storage, JSON form, schema and reference entry all follow from that.

A field annotated with a described `Field` is the designer's to set. Any other field is the
rules' own state: it is saved and hashed, but has no JSON form. Fields hold finite numbers, text,
tuples, lists, dicts, dataclasses and NumPy arrays; never sets, whose order varies.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


# Compared by identity: `Annotated` shares equal marks, and a named limit equals its bare number.
@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Field:
    """In `Annotated`: what a designer is told about a key, and the values that it may have."""

    description: str | None = None
    # Its key in a file, if that is not the attribute's name.
    alias: str | None = None
    ge: float | None = None
    gt: float | None = None
    le: float | None = None
    lt: float | None = None
    multiple_of: float | None = None
    min_length: int | None = None
    max_length: int | None = None
    pattern: str | None = None


@dataclass(frozen=True, slots=True)
class Normalize:
    """In `Annotated`: a function that each valid value goes through. Its `ValueError` is a fault."""

    function: Callable[[Any], Any]


# Its name in release 1.0.
Tidy = Normalize


@dataclass(frozen=True, slots=True)
class Declaration:
    """How a component is written, stored and saved. See `component`."""

    key: str | None = None
    short: tuple[str, ...] = ()
    columns: bool = False
    cosmetic: bool = False
    survives_undo: bool = False


UNDECLARED = Declaration()

# Every component that has been imported, by module and name: a snapshot may hold any of them.
DECLARED: dict[tuple[str, str], type] = {}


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
        DECLARED[cls.__module__, cls.__qualname__] = declared = dataclass(slots=True)(cls)
        return declared

    return declare


def declaration(kind: type) -> Declaration:
    """How `kind` was declared. A plain dataclass counts as a component with no options."""
    return getattr(kind, "__declaration__", UNDECLARED)
