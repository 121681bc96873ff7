"""The components of Siege alone."""
