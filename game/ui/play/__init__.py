"""Playing a level in the window: the clock, the controls, and the dialogs over the mode's view."""
