"""One ZomZom fight, written three times: as a level, in arcade sprites, and in bare NumPy."""
