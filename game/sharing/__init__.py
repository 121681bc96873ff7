"""Giving levels to others: a level with its own files, as a share code, a copy or a pack."""
