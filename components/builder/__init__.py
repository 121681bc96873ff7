"""Builder's data."""
