"""Recipes for entities: a prefab is a named set of components, some of whose numbers are random."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Annotated, Any

from components.core.references import PREFAB

PrefabName = Annotated[str, PREFAB]


@dataclass(frozen=True, slots=True)
class Between:
    """A random number, drawn at each spawn. Both ends are included when `whole`."""

    low: float
    high: float
    whole: bool = False

    def at(self, fraction: float) -> float:
        """The number that a draw of 0 <= `fraction` < 1 stands for."""
        if self.whole:
            return int(self.low) + int(fraction * (self.high - self.low + 1))
        return self.low + fraction * (self.high - self.low)


@dataclass(frozen=True)
class Recipe:
    """Component types, each with the fields that the level set. Values are immutable, or `Between`."""

    parts: Mapping[type, Mapping[str, Any]] = field(default_factory=dict)

    def build(self, draw: Callable[[], float]) -> list[Any]:
        """Fresh components for one entity, such as `world.spawn(*recipe.build(world.random.random))`."""
        return [
            self.build_one(kind, draw) if spans else make() for kind, (make, spans) in self._makers.items()
        ]

    def build_one(self, kind: type, draw: Callable[[], float]) -> Any:
        """One of the components, with its numbers drawn afresh."""
        make, spans = self._makers[kind]
        return make(**{name: span.at(draw()) for name, span in spans})

    @cached_property
    def draws(self) -> bool:
        """Whether two entities of it may differ."""
        return any(spans for _, spans in self._makers.values())

    @cached_property
    def _makers(self) -> dict[type, tuple[Callable[..., Any], list[tuple[str, Between]]]]:
        """For each type, its constructor and the fields to draw."""
        # By name, so that the order of keys in a file never changes who gets which draw.
        return {
            kind: (
                partial(kind, **values),
                sorted(item for item in values.items() if type(item[1]) is Between),
            )
            for kind, values in sorted(self.parts.items(), key=lambda part: part[0].__name__)
        }


@dataclass(frozen=True, slots=True)
class Prefabs:
    """The level's recipes by name: a constant of the world."""

    recipes: Mapping[str, Recipe] = field(default_factory=dict, compare=False)
    # Those that the level can spawn. Only these are hashed, so a new built-in prefab changes no replay.
    used: Mapping[str, Recipe] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Recipe:
        return self.recipes[name]
