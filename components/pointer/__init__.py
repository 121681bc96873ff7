"""The components of shapes that the pointer handles, in Builder, Tiles and Siege."""
