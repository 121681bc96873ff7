"""Tools for those who work on Fivefold. They are not part of the installed game."""
