"""Corrections to what pyglet does on Windows and macOS. None imports pyglet before it is called."""
