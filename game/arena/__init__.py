"""What the modes that are played in an arena share: parts of a level, their checks, set-up and the tick."""
