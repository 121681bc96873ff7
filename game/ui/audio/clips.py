"""Sounds in memory."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.sound_files import read_sound

# The peak amplitude is stored for each stretch of this length.
STRETCH_SECONDS = 0.02


@dataclass(frozen=True, eq=False)
class Clip:
    """One channel of 16-bit samples."""

    samples: NDArray[np.int16]
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def peak_after(self, seconds: float) -> float:
        """The largest sample that is still to come, from 0 to 1."""
        stretch = int(max(0, seconds) / STRETCH_SECONDS)
        return self._peaks_to_come[stretch] if stretch < len(self._peaks_to_come) else 0.0

    def pitched(self, factor: float) -> "Clip":
        """The clip played `factor` times as fast. It is resampled, as not every driver can change pitch."""
        places = np.arange(0, len(self.samples), factor)
        return Clip(np.interp(places, np.arange(len(self.samples)), self.samples).astype(np.int16), self.rate)

    @cached_property
    def _peaks_to_come(self) -> list[float]:
        starts = np.arange(0, len(self.samples), self.rate * STRETCH_SECONDS).astype(int)
        peaks = np.maximum.reduceat(np.abs(self.samples / 32768), starts)
        return [float(peak) for peak in np.maximum.accumulate(peaks[::-1])[::-1]]


def read_clip(path: Path) -> Clip:
    """Raises `SoundError`."""
    return Clip(*read_sound(path))
