"""How a shape takes part in collisions."""

from components.declare import component


@component(key="swept")
class Swept:
    """Meets all that lies along its path, so it skips nothing however fast it flies."""


@component(key="scenery")
class Scenery:
    """Is met only by what is `swept` or a `collector`. Crowds pass over it at no cost."""


@component(key="collector")
class Collector:
    """Meets `scenery`, such as pickups."""
