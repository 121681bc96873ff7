"""`python -m assets [FAMILY...]` writes the images anew."""

import sys

import assets
from assets import pictures

for family in sys.argv[1:] or pictures.families():
    for name, image in pictures.paint(family):
        image.save(assets.IMAGES / f"{name}.png", optimize=True)
