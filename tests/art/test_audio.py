"""Playback, through speakers that mix what they are given as a sound card would."""

import gc
import wave
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import assets
from game.sound_files import SoundError
from game.ui.audio import STARTS_PER_FRAME, Audio, speakers
from game.ui.audio.clips import Clip, read_clip
from game.ui.audio.voices import MAX_VOICES

RATE = 22_050
FRAME = 441


@dataclass
class Channel:
    clip: Clip
    volume: float
    looped: bool
    place: int
    stopped: bool = False

    def set_volume(self, volume):
        self.volume = volume

    def stop(self):
        self.stopped = True


class Mixer:
    def __init__(self, latency=0):
        self.started, self.now, self.latency = [], 0.0, latency
        self.audio = Audio(self, lambda: self.now)

    def start(self, clip, volume, looped):
        self.started.append(Channel(clip, volume, looped, -self.latency))
        return self.started[-1]

    @property
    def open(self):
        return [channel for channel in self.started if not channel.stopped]

    def listen(self, frames):
        heard = np.zeros((frames, FRAME))
        for frame in heard:
            for channel in self.open:
                samples, places = channel.clip.samples, channel.place + np.arange(FRAME)
                sounding = (places >= 0) & (channel.looped | (places < len(samples)))
                frame += samples[places % len(samples)] * sounding * channel.volume / 32768
                channel.place += FRAME
            self.now += FRAME / RATE
            self.audio.update(FRAME / RATE)
        return heard.ravel()


@pytest.fixture
def mixer():
    return Mixer()


def write_wav(path, data, width=2, channels=1, rate=RATE):
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, width, rate, 0, "NONE", ""))
        file.writeframes(data)
    return path


def steady(path, level):
    return write_wav(path, np.full(RATE // 2, level, "<i2").tobytes())


def test_one_sound_is_heard_whole_and_its_player_is_freed(mixer):
    mixer.audio.play("explosion")
    samples = read_clip(assets.SOUNDS / "explosion.wav").samples
    np.testing.assert_allclose(mixer.listen(60)[: len(samples)], samples / 32768)
    assert not mixer.open


def test_a_hundred_hits_in_a_tick_start_one_player(mixer):
    for _ in range(100):
        mixer.audio.play("hit")
    mixer.listen(5)
    assert len(mixer.started) == 1


@pytest.mark.parametrize("latency", [0, RATE // 10])
def test_a_hundred_sounds_every_tick_over_music_neither_clip_nor_pile_up(latency):
    mixer = Mixer(latency)
    mixer.audio.music("zomzom")
    random, loudest = np.random.default_rng(1), 0
    names = assets.sound_names()
    for _ in range(100):
        before = len(mixer.started)
        for name in random.choice(names, 100):
            mixer.audio.play(str(name))
        assert len(mixer.started) - before <= STARTS_PER_FRAME
        assert len(mixer.open) <= MAX_VOICES + 1
        loudest = max(loudest, np.abs(mixer.listen(1)).max())
    assert 0.2 < loudest < 1
    mixer.audio.close()
    assert not mixer.open


def test_files_at_full_scale_and_in_phase_do_not_clip(mixer, tmp_path):
    mixer.audio.music(steady(tmp_path / "song.wav", 32767).name, tmp_path)
    mixer.listen(30)
    for number in range(20):
        mixer.audio.play(steady(tmp_path / f"{number}.wav", 32767).name, tmp_path)
    assert 0.95 < mixer.listen(40).max() < 1


def test_the_volume_comes_back_after_a_loud_moment(mixer):
    for name in ("explosion", "win", "quad"):
        mixer.audio.play(name)
    assert mixer.started[-1].volume < 0.7
    mixer.listen(120)
    mixer.audio.play("hit")
    assert mixer.started[-1].volume == 1


def test_the_two_volumes_are_separate(mixer):
    mixer.audio.set_volumes(effects=0, music=0.5)
    mixer.audio.music("title")
    mixer.audio.play("win")
    mixer.listen(30)
    assert [(each.looped, each.volume) for each in mixer.open] == [(True, 0.125)]
    mixer.audio.set_volumes(effects=0.5, music=0)
    mixer.audio.play("win")
    mixer.listen(30)
    assert [(each.looped, each.volume) for each in mixer.open] == [(False, 0.5)]


def test_music_plays_on_when_asked_for_again_and_fades_to_the_next(mixer):
    for _ in range(3):
        mixer.audio.music("title")
        mixer.listen(10)
    (title,) = mixer.started
    mixer.audio.music("tiles")
    mixer.listen(8)
    assert 0 < title.volume < 0.2
    mixer.listen(40)
    (tiles,) = mixer.open
    assert np.array_equal(tiles.clip.samples, read_clip(assets.MUSIC / "tiles.flac").samples)
    mixer.audio.music(None)
    mixer.listen(30)
    assert not mixer.open


def test_pitch_shortens_a_sound(mixer):
    mixer.audio.play("combo", pitch=2)
    assert mixer.started[0].clip.seconds == pytest.approx(
        read_clip(assets.SOUNDS / "combo.wav").seconds / 2, 0.01
    )


def test_files_are_read_ahead_one_in_a_frame_and_none_at_the_start(monkeypatch):
    read = []
    monkeypatch.setattr("game.ui.audio.read_clip", lambda path: read.append(path.stem) or read_clip(path))
    mixer = Mixer()
    mixer.audio.music("title")
    assert read == []
    for frame in range(len(assets.sound_names()) + 1):
        mixer.listen(1)
        assert len(read) == frame + 1
    mixer.audio.play("hit")
    assert sorted(read) == sorted(["title", *assets.sound_names()])


def test_a_changed_file_is_heard_after_a_reload(mixer, tmp_path):
    for level in (1000, 2000):
        steady(tmp_path / "moan.wav", level)
        mixer.audio.forget_files()
        mixer.audio.play("moan.wav", tmp_path)
        assert mixer.listen(40).max() == level / 32768


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "no such file"),
        (lambda path: path.write_bytes(b""), "not a WAV"),
        (lambda path: path.write_bytes(b"OggS" + bytes(99)), "not a WAV"),
        (lambda path: write_wav(path, b""), "no sound"),
        (lambda path: write_wav(path, bytes(8), rate=1), "sample rate"),
    ],
)
def test_a_bad_file_is_silent_and_says_why(mixer, tmp_path, make, reason):
    make(tmp_path / "bad.wav")
    mixer.audio.play("bad.wav", tmp_path)
    mixer.audio.music("bad.wav", tmp_path)
    assert not mixer.listen(3).any()
    assert reason in mixer.audio.faults["bad.wav"]


@given(
    changes=st.dictionaries(st.integers(0, 43), st.integers(0, 255), max_size=4), length=st.integers(0, 200)
)
def test_a_damaged_header_gives_a_clip_or_a_clear_error(tmp_path_factory, changes, length):
    data = bytearray((assets.SOUNDS / "hit.wav").read_bytes())
    for place, value in changes.items():
        data[place] = value
    path = tmp_path_factory.getbasetemp() / "damaged.wav"
    path.write_bytes(data[: 240 - length])
    try:
        assert 0 <= read_clip(path).peak_after(0) <= 1
    except SoundError as error:
        assert str(error).startswith("it")


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_stereo_of_any_width_is_mixed_down(tmp_path, width):
    def sample(share):
        value = int(share * 2 ** (8 * width - 1))
        return bytes([value + 128]) if width == 1 else value.to_bytes(width, "little", signed=True)

    path = write_wav(tmp_path / "stereo.wav", (sample(-0.75) + sample(0.25)) * 5, width, 2, 48_000)
    assert read_clip(path).samples.tolist() == [-8192] * 5


@pytest.mark.parametrize(("looped", "expected"), [(False, [1, 2, 3]), (True, [1, 2, 3, 1, 2, 3, 1, 2])])
def test_a_source_ends_or_loops_with_no_gap(looped, expected):
    source = speakers.ClipSource(Clip(np.array([1, 2, 3], np.int16), RATE), looped)
    packets = [source.get_audio_data(8) for _ in range(2)]
    assert np.frombuffer(b"".join(each.data for each in packets if each), np.int16).tolist() == expected


def test_real_players_are_all_freed():
    def players():
        gc.collect()
        return sum(type(thing) is speakers.media.Player for thing in gc.get_objects())

    before, audio = players(), Audio()
    audio.set_volumes(0.001, 0.001)
    audio.music("title")
    audio.update(0.02)
    audio.play("win")
    assert players() == before + 2
    audio.close()
    assert players() == before


@pytest.mark.parametrize("failing", ["queue", "play", "pause"])
def test_a_failing_driver_does_not_stop_the_game(monkeypatch, failing):
    failures = []

    def fail(*_):
        failures.append(failing)
        raise OSError("the device is gone")

    monkeypatch.setattr(speakers.media, "Player", type("Player", (speakers.media.Player,), {failing: fail}))
    audio = Audio()
    audio.set_volumes(0.001, 0.001)
    audio.play("hit")
    audio.music("title")
    for _ in range(3):
        audio.update(0.02)
    audio.close()
    assert len(failures) == 2
