"""The painting kit: shapes that combine, a canvas that outlines and shades them, and the palette."""
