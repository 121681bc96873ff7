"""Any PNG as 8-bit RGBA. Pillow alone clips 16-bit grey, and misses transparent colours of other depths."""

import numpy as np
from PIL import Image, ImageFile

# By Pillow's name for the layout of a file's pixels: the largest sample of those that it scales to 255.
_LIGHTEST = {"1": 1, "L;2": 3, "L;4": 15}


def rgba_of(file: ImageFile.ImageFile) -> Image.Image:
    """`file` must be freshly opened, with no pixels read yet."""
    layout = str(file.tile[0].args) if file.format == "PNG" else ""
    key = file.info.get("transparency")
    if layout == "I;16B":
        samples = np.asarray(file)
        image = Image.fromarray((samples >> 8).astype(np.uint8)).convert("RGBA")
        if key is not None:
            image.putalpha(Image.fromarray(samples != key))
        return image
    if key is not None and layout == "RGB;16B":
        high, low = np.divmod(key, 256)
        shown = (np.asarray(file) != high).any(axis=2) | (np.asarray(_low_bytes(file)) != low).any(axis=2)
        image = file.convert("RGBA")
        image.putalpha(Image.fromarray(shown))
        return image
    if key is not None and layout in _LIGHTEST:
        file.info["transparency"] = (key & _LIGHTEST[layout]) * 255 // _LIGHTEST[layout]
    return file.convert("RGBA")


def _low_bytes(file: ImageFile.ImageFile) -> Image.Image:
    """Pillow keeps each sample's high byte. Told that they are the other way round, it keeps the low one."""
    with Image.open(file.filename) as again:
        again.tile = [again.tile[0]._replace(args="RGB;16L")]
        low: Image.Image = again.copy()
    return low
