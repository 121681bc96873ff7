"""Any ordinary sound file passes `check`, and the player then hears the sound that is in it."""

import io

import numpy as np
import pytest
import soundfile

from game import sound_files
from game.sound_files import read_sound

PITCH = 220
FORMATS = [
    *[("wav", "WAV", kind) for kind in ("PCM_U8", "PCM_16", "PCM_24", "PCM_32", "FLOAT", "DOUBLE", "ULAW")],
    ("wav", "WAV", "MS_ADPCM"),
    ("WAV", "WAVEX", "PCM_16"),
    ("wav", "RF64", "PCM_24"),
    ("ogg", "OGG", "VORBIS"),
    ("opus", "OGG", "OPUS"),
    ("flac", "FLAC", "PCM_24"),
    ("mp3", "MP3", "MPEG_LAYER_III"),
]


def tone(rate, seconds):
    return 0.5 * np.sin(2 * np.pi * PITCH * np.arange(int(rate * seconds)) / rate)


def saved(samples, rate=48_000, container="WAV", kind="PCM_16"):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, kind, format=container)
    return file.getvalue()


def assert_plays_the_tone(desk, name, content, seconds):
    path = desk.write(name, content)
    assert desk.load({"horn": name}).horn == name
    samples, rate = read_sound(path)
    assert 4_000 <= rate <= 192_000
    assert len(samples) / rate == pytest.approx(seconds, abs=0.05)
    middle = slice(rate // 20, int(rate * (seconds - 0.05)))
    assert np.abs(samples[middle] / 32768 - tone(rate, seconds)[middle]).max() < 0.05


@pytest.mark.parametrize("channels", [1, 2])
@pytest.mark.parametrize(("suffix", "container", "kind"), FORMATS)
def test_every_format_plays(desk, suffix, container, kind, channels):
    content = saved(np.tile(tone(48_000, 1.5)[:, None], channels), 48_000, container, kind)
    assert_plays_the_tone(desk, f"гудок.{suffix}", content, 1.5)


@pytest.mark.parametrize("rate", [3_000, 3_999, 11_025, 192_000, 352_800, 384_000, 768_000])
def test_every_rate_plays_at_its_pitch(desk, rate):
    assert_plays_the_tone(desk, "horn.wav", saved(tone(rate, 0.3), rate), 0.3)


def test_files_written_as_a_stream_have_no_length_and_play(desk):
    wav, flac = bytearray(saved(tone(48_000, 0.3))), bytearray(saved(tone(48_000, 0.3), container="FLAC"))
    wav[4:8] = wav[40:44] = b"\xff" * 4
    flac[22:26] = bytes(4)
    assert_plays_the_tone(desk, "horn.wav", bytes(wav), 0.3)
    assert_plays_the_tone(desk, "horn.flac", bytes(flac), 0.3)


@pytest.mark.parametrize(("suffix", "container", "kind"), FORMATS[-2:])
def test_a_music_librarys_tags_are_passed_over(desk, suffix, container, kind):
    sound = saved(tone(48_000, 0.3), 48_000, container, kind)
    tagged = b"ID3\3\0\0\0\0\x10\0" + bytes(2048) + sound + b"TAG" + bytes(125)
    assert_plays_the_tone(desk, f"horn.{suffix}", tagged, 0.3)


def test_samples_past_full_scale_are_clipped(desk):
    path = desk.write("loud.wav", saved(np.array([3, -3, np.nan, np.inf]), kind="FLOAT"))
    assert read_sound(path).samples.tolist() == [32767, -32768, 0, 32767]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (saved(np.zeros(0)), "holds no sound"),
        (saved(np.zeros(9), 999), "sample rate, 999,"),
        (saved(np.zeros(9), 768_001), "sample rate, 768,001,"),
        (saved(np.zeros(101), container="FLAC"), "limit is 100 samples"),
    ],
    ids=["empty", "slow", "fast", "long"],
)
def test_what_would_be_silent_is_a_fault(desk, monkeypatch, content, says):
    monkeypatch.setattr(sound_files, "MAX_SOUND_SAMPLES", 100)
    desk.write("horn.wav", content)
    assert says in desk.fault({"horn": "horn.wav"}).message


def test_a_file_named_without_its_ending_is_suggested(desk):
    desk.write("honk.ogg", b"")
    assert 'Did you mean "honk.ogg"?' in desk.fault({"horn": "honk"}).message
