"""How things in an arena hurt each other and die."""
