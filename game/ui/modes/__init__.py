"""One package for each mode, whose `VIEW` is the `ModeView` that shows it."""
