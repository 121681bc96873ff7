"""The screens around play: title, level lists and settings."""
