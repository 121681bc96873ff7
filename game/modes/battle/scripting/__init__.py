"""Runs players' strategy files, each in a process of its own. `game.strategy` is the public API."""
