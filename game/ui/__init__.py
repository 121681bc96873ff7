"""The window: the only code that imports arcade. It shows games and listens; it holds no rule."""
