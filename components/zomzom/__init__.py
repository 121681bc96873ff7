"""The data that only ZomZom has."""
