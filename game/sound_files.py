"""Reads sound files, for `check` and the player alike: what passes the one plays in the other."""

import io
import math
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

MAX_SOUND_MEGABYTES = 64
# In each channel: 23 minutes at 48 kHz.
MAX_SOUND_SAMPLES = 2**26
SOUND_RATES = (1_000, 768_000)
# What sound drivers take. Other rates are resampled.
_SLOWEST, _FASTEST = 4_000, 192_000
_BLOCK_FRAMES = 2**16
# The length that libsndfile gives a file that was written as a stream.
_UNKNOWN_LENGTH = 2**63 - 1


class SoundError(ValueError):
    """Says why a file cannot be played."""


class Sound(NamedTuple):
    """One channel of 16-bit samples."""

    samples: NDArray[np.int16]
    rate: int


class _Stream(soundfile.SoundFile):  # type: ignore[misc]
    def seekable(self) -> bool:
        # Otherwise soundfile seeks after each block, which clicks in an MP3 and fails in a streamed FLAC.
        return False


def read_sound(path: Path) -> Sound:
    """Mixes the channels down to one. Raises `SoundError`."""
    try:
        if not path.is_file():
            raise SoundError("there is no such file")
        if path.stat().st_size > MAX_SOUND_MEGABYTES * 2**20:
            raise SoundError(f"it is too large. The sound limit is {MAX_SOUND_MEGABYTES} MB")
        data = path.read_bytes()
    except OSError as error:
        raise SoundError(error.strerror or "it cannot be read") from error
    return _decode(data) if path.suffix.lower() == ".wav" else _decode_once(data)


def _decode(data: bytes) -> Sound:
    try:
        with _Stream(io.BytesIO(data)) as file:
            rate, (lowest, highest) = file.samplerate, SOUND_RATES
            if not lowest <= rate <= highest:
                raise SoundError(f"its sample rate, {rate:,}, is not from {lowest:,} to {highest:,}")
            return _resampled(_mono(file), rate)
    except soundfile.SoundFileError as error:
        raise SoundError("it is damaged, or is not a WAV, OGG, FLAC or MP3 file") from error


# A compressed song is slow to decode, and is asked for by the loader, by the player, and at each reload.
_decode_once = lru_cache(maxsize=4)(_decode)


def _mono(file: _Stream) -> NDArray[np.int16]:
    too_long = SoundError(f"it is too long. The sound limit is {MAX_SOUND_SAMPLES:,} samples a channel")
    most = MAX_SOUND_SAMPLES // math.ceil(_SLOWEST / file.samplerate)
    if most < file.frames < _UNKNOWN_LENGTH:
        raise too_long
    blocks, count = [], 0
    # Reading past the end would take a tag that follows the sound for damage.
    while len(block := file.read(min(_BLOCK_FRAMES, file.frames - count), "float32", always_2d=True)):
        if (count := count + len(block)) > most:
            raise too_long
        # Floating-point samples may be past full scale, or no numbers at all.
        mixed = sum(np.nan_to_num(block).clip(-1, 1).T) * np.float32(32768 / file.channels)
        blocks.append(np.minimum(mixed, 32767).astype(np.int16))
    if not count:
        raise SoundError("it holds no sound")
    return np.concatenate(blocks)


def _resampled(samples: NDArray[np.int16], rate: int) -> Sound:
    if rate > _FASTEST:
        step = math.ceil(rate / _FASTEST)
        groups = np.pad(samples, (0, -len(samples) % step), "edge").reshape(-1, step)
        return Sound(groups.mean(axis=1, dtype=np.float32).astype(np.int16), round(rate / step))
    if rate < _SLOWEST:
        step = math.ceil(_SLOWEST / rate)
        places = np.arange(len(samples) * step) / step
        return Sound(np.interp(places, np.arange(len(samples)), samples).astype(np.int16), rate * step)
    return Sound(samples, rate)
