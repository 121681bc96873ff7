"""Siege: wall a core in by day, and hold it by night, with the systems of all the other modes."""
