"""The player's own files: settings, progress and the game to resume. Nothing here needs a window."""
