"""What ZomZom and Siege share. `game/arena/tick.py` gives the order in which these systems run."""
