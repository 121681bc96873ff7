"""Builder's rules."""
