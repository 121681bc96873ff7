"""What lies under `Canvas`: one batch of quads, and the glyphs and icons that they show."""
