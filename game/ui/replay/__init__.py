"""Replays in the window: the viewer, and the list of the user's own."""
