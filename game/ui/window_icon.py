"""The window's icon, in the form that pyglet takes."""

import numpy as np
from PIL import Image
from pyglet.image import ImageData


class WindowIcon(ImageData):
    """Each system asks for its own order of channels. pyglet would take a tenth of a second to change it."""

    def __init__(self, image: Image.Image) -> None:
        super().__init__(*image.size, "RGBA", image.tobytes(), -image.width * 4)
        self._pixels = np.asarray(image)

    def get_bytes(self, fmt: str | None = None, pitch: int | None = None) -> bytes:
        """Rows run upward if `pitch` is positive."""
        rows = self._pixels[::-1] if pitch and pitch > 0 else self._pixels
        return rows.take(["RGBA".index(channel) for channel in fmt or "RGBA"], axis=2).tobytes()

    get_data = get_bytes
