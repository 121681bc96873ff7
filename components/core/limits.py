"""Limits that hold while a game runs, as well as when its level loads."""

MAX_ENTITIES = 100_000
