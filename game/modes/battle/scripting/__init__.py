"""Runs players' strategy files, each in a process of its own. `game.strategy` is their public face."""
