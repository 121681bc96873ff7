"""Playing a level in the window: the clock, the controls, and what lies over the mode's view."""
