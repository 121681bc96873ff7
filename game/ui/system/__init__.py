"""Corrections to what pyglet does on each system. None imports pyglet before it is called."""
