"""How a component's fields map onto columns, worked out once from its declaration."""

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from operator import attrgetter
from typing import Any, Literal, get_args, get_origin, get_type_hints

MOD_PREFIX = "mod:"


@dataclass(frozen=True, slots=True)
class Slot:
    """One field of a component."""

    name: str
    # The column's key, such as "Position.x".
    column: str
    hint: Any
    # float, int, bool or str. None for a richer field, whose column only says whether it is empty.
    scalar: type | None
    # `dataclasses.MISSING` when it has none.
    default: Any
    read: Callable[[Any], Any]


def stored_name(kind: type) -> str:
    """A component's name in a snapshot. One from outside the game is marked, so that it can have any name."""
    return kind.__name__ if kind.__module__.startswith("components.") else f"{MOD_PREFIX}{kind.__name__}"


@cache
def slots_of(kind: type) -> tuple[Slot, ...]:
    if not is_dataclass(kind):
        raise TypeError(f"{kind.__name__} cannot be a component: decorate it with @component or @dataclass.")
    hints = get_type_hints(kind)
    for name, hint in hints.items():
        if (get_origin(hint) or hint) in (set, frozenset):
            raise TypeError(f"{kind.__name__}.{name} cannot be a set, whose order varies. Use a list.")
    return tuple(
        Slot(
            name=field.name,
            column=f"{stored_name(kind)}.{field.name}",
            hint=hints[field.name],
            scalar=_scalar_type(hints[field.name]),
            default=field.default if field.default_factory is MISSING else field.default_factory(),
            read=attrgetter(field.name),
        )
        for field in fields(kind)
    )


def _scalar_type(hint: Any) -> type | None:
    if get_origin(hint) is Literal and all(isinstance(option, str) for option in get_args(hint)):
        return str
    return hint if hint in (float, int, bool, str) else None


@lru_cache(maxsize=4096)
def text_code(text: str) -> float:
    """The number that stands for `text` in a column. It depends on the text alone, and "" is 0."""
    if not text:
        return 0.0
    return float(int.from_bytes(blake2b(text.encode("utf-8", "surrogatepass"), digest_size=6).digest()))
