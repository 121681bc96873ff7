"""The components of Tiles."""
