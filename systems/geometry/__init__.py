"""Shapes, vectors, contact times and the broad phase, in arithmetic that is the same on every machine."""
