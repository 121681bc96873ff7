"""The parts of `Canvas`: a batch of quads, shapes, and the glyph and icon atlas."""
