"""The rules of Tiles."""
