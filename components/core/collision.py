"""How a shape takes part in collisions."""

from components.declare import component


@component(key="swept")
class Swept:
    """Collides with everything along its path, so it cannot pass through things however fast it moves."""


@component(key="scenery")
class Scenery:
    """Collides only with what is `swept` or a `collector`. Crowds pass over it at no cost."""


@component(key="collector")
class Collector:
    """Collides with `scenery`, such as pickups."""
