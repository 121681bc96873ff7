"""The player's controls, pickups and score."""
