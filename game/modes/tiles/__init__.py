"""Tiles: raise, lower and remove overlapping tiles, of which a click reaches only the topmost."""
