"""Turns a Tiled map into a ZomZom level, and says what it left out."""

import os

from game.mode import Importer
from game.modes.zomzom.tiled.conversion import convert

# It takes any file that no other importer knows, and says why that is no map.
IMPORTER = Importer(
    reads="a file", recognises=os.path.isfile, convert=convert, takes_map_options=True, is_fallback=True
)
