"""The rules that only ZomZom has."""
