"""ZomZom: a shooter seen from above."""
