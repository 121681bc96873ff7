"""Turns a Tiled map into a ZomZom level, and says what it left out."""

from game.modes.zomzom.tiled.conversion import Imported, convert

__all__ = ["Imported", "convert"]
