"""Builder: drag copies of polyominoes together, into a picture or onto a target."""
