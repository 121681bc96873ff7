"""The choice between stages."""

from dataclasses import dataclass

from components.declare import component


@dataclass(frozen=True, slots=True)
class Upgrades:
    """The prefabs that may be offered: a constant of the world."""

    prefabs: tuple[str, ...] = ()


@component()
class Offer:
    """The upgrades that the player is to choose one of."""

    prefabs: tuple[str, ...] = ()
