"""Limits that hold while a game runs, as well as when its level loads."""

MAX_ENTITIES = 100_000
# Every chaser is measured against each target, and each target has flow fields of its own.
MAX_TARGETS = 100
