"""How things move in an arena: chasing, paths, walls and edges."""
