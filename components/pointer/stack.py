"""Things that lie in stacks."""

from components.declare import component


@component(key="stacked")
class Stacked:
    """Lies in a stack with others: a click reaches it only where none of them covers it."""
