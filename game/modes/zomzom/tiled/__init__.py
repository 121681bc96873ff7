"""Turns a Tiled map into a ZomZom level, and says what it left out."""

import os
from pathlib import Path

from game.mode import Imported, Importer, ImportRequest
from game.modes.zomzom.tiled.conversion import convert


def _import(request: ImportRequest) -> Imported:
    return convert(Path(request.source), request.folder, request.solid_layers, request.cell_size)


# It takes any file that no other importer knows, and says why that is no map.
IMPORTER = Importer(reads="a file", recognises=os.path.isfile, convert=_import, takes_map_options=True)
