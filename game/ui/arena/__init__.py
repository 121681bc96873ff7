"""Draws and sounds an arena, for any mode that is played in one. `ArenaView` is the place to start."""
