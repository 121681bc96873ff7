"""The built-in levels, prefabs and rule sets, as JSON files."""
