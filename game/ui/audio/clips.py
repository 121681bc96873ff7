"""Sounds in memory, read from WAV files."""

import wave
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

MAX_FILE_BYTES = 64 * 2**20
# The peak amplitude is stored for each stretch of this length.
STRETCH_SECONDS = 0.02


class ClipError(ValueError):
    """Says why a file cannot be played."""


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
    """Reads whole-number samples of any width, and mixes the channels down to one."""
    try:
        if not path.is_file():
            raise ClipError("there is no such file")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ClipError(f"it is larger than {MAX_FILE_BYTES // 2**20} MB")
        with path.open("rb") as stream, wave.open(stream) as file:
            channels, width, rate, frames, *_ = file.getparams()
            # A damaged header may claim gigabytes.
            data = file.readframes(min(frames, MAX_FILE_BYTES // (channels * width)))
    except OSError as error:
        raise ClipError(error.strerror or "it cannot be read") from error
    except (wave.Error, EOFError, RuntimeError) as error:
        raise ClipError("it is not a WAV file of plain PCM samples") from error
    frames = len(data) // (channels * width)
    if not frames:
        raise ClipError("it holds no sound")
    if not 4000 <= rate <= 192_000:
        raise ClipError(f"its sample rate, {rate:,}, is not from 4,000 to 192,000")
    return Clip(_mono(data, frames, channels, width), rate)


def _mono(data: bytes, frames: int, channels: int, width: int) -> NDArray[np.int16]:
    raw = np.frombuffer(data, np.uint8, frames * channels * width).reshape(frames, channels, width)
    # Single bytes are unsigned. Of wider samples, the top two bytes are kept.
    samples = (raw.astype(np.int16) - 128) * 256 if width == 1 else raw[..., -2:].view("<i2")
    mono = samples if channels == 1 else samples.mean(axis=1, dtype=np.float32)
    return np.ascontiguousarray(mono, np.int16).ravel()
