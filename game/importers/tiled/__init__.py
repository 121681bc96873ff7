"""Turns a Tiled map into a ZomZom level, and says what it left out."""

from game.importers.tiled.conversion import Imported, convert

__all__ = ["Imported", "convert"]
