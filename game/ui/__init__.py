"""The window: the only code that imports arcade. It draws games and takes input, and has no game rules."""
