"""From keyboards and gamepads to named keys, and from those to actions."""
