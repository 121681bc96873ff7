"""What the pointer does to shapes, in Builder, Tiles and Siege."""
