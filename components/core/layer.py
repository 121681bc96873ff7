"""The order of things that lie on one another."""

from components.declare import component


@component(columns=True)
class Layer:
    """A greater `z` lies on top: it is drawn later, and the pointer reaches it first."""

    z: int = 0
