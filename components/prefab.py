"""Recipes for entities: a prefab is a named set of components, some of whose numbers are drawn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Annotated, Any

from components.references import PREFAB

PrefabName = Annotated[str, PREFAB]


@dataclass(frozen=True, slots=True)
class Between:
    """A number drawn afresh at each spawn. Both ends are included when `whole`."""

    low: float
    high: float
    whole: bool = False

    def at(self, fraction: float) -> float:
        """The number that a draw of 0 <= `fraction` < 1 stands for."""
        if self.whole:
            return int(self.low) + int(fraction * (self.high - self.low + 1))
        return self.low + fraction * (self.high - self.low)


@dataclass(frozen=True, slots=True)
class Recipe:
    """Component types, each with the fields that the level set. Values are immutable, or `Between`."""

    parts: Mapping[type, Mapping[str, Any]] = field(default_factory=dict)

    def build(self, draw: Callable[[], float]) -> list[Any]:
        """Fresh components for one entity, such as `world.spawn(*recipe.build(world.random.random))`."""
        # By name, so that the order of keys in a file never changes who gets which draw.
        return [self.build_one(kind, draw) for kind in sorted(self.parts, key=attrgetter("__name__"))]

    def build_one(self, kind: type, draw: Callable[[], float]) -> Any:
        """One of the components, with its numbers drawn afresh."""
        values = self.parts[kind]
        if Between not in map(type, values.values()):
            return kind(**values)
        return kind(
            **{
                name: value.at(draw()) if isinstance(value, Between) else value
                for name, value in sorted(values.items())
            }
        )


@dataclass(frozen=True, slots=True)
class Prefabs:
    """The level's recipes by name: a constant of the world."""

    recipes: Mapping[str, Recipe] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Recipe:
        return self.recipes[name]
