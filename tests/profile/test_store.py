import errno
import json
import subprocess
import sys
from datetime import date, timedelta
from pathlib import Path

import pytest

from game import load_level
from game.profile.daily import daily, daily_levels
from game.profile.records import Records, Result
from game.profile.settings import Settings
from game.profile.store import Store


def louder(settings):
    settings.music_volume = 0.9


def larger(settings):
    settings.text_scale = 1.3


@pytest.fixture
def path(tmp_path):
    return tmp_path / "home" / "settings.json"


def opened(path, kind=Settings):
    told = []
    return Store(path, kind, told.append), told


def written(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    return path


def test_a_change_is_there_next_time_in_a_versioned_file(path):
    store, told = opened(path)
    assert not path.parent.exists()
    store.change(louder)
    assert opened(path)[0].value.music_volume == 0.9
    assert json.loads(path.read_bytes())["format"] == 1
    assert told == []


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b'{"format": 1, "music_vol',
        b"\xff\xfe\x00",
        b"[]",
        b"{}",
        b'{"format": 1, "speed": 0}',
        b'{"format": 1, "keys": {"a": 3}}',
        b'{"format": 1, "x": ' + b"[" * 100_000,
    ],
    ids=lambda data: repr(data[:24]),
)
def test_a_damaged_file_is_set_aside_and_the_player_is_told(path, data):
    store, told = opened(written(path, data))
    assert store.value == Settings()
    assert path.with_name("settings.damaged-1.json").read_bytes() == data
    assert len(told) == 1 and "settings.damaged-1.json" in told[0]


def test_a_second_damaged_file_does_not_replace_the_first(path):
    opened(written(path, b"first"))
    opened(written(path, b"second"))
    assert [each.read_bytes() for each in sorted(path.parent.glob("*damaged*"))] == [b"first", b"second"]


def test_damage_during_play_loses_nothing_that_was_known(path):
    store, _ = opened(path)
    store.change(louder)
    written(path, b"{")
    store.change(larger)
    assert opened(path)[0].value == Settings(music_volume=0.9, text_scale=1.3)


def test_a_newer_file_is_left_untouched(path):
    data = b'{"format": 2, "music_volume": "loud"}'
    store, told = opened(written(path, data))
    store.change(louder)
    store.change(larger)
    assert path.read_bytes() == data
    assert store.value.music_volume == 0.9
    assert len(told) == 1 and "newer" in told[0]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_keeps_the_old_file_and_saves_later(path, monkeypatch, code):
    store, told = opened(path)
    store.change(louder)

    def refuse(_):
        raise OSError(code, "no room")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", refuse)
        store.change(larger)
    assert store.value.text_scale == 1.3
    assert opened(path)[0].value == Settings(music_volume=0.9)
    assert len(told) == 1 and "no room" in told[0]
    store.flush()
    assert opened(path)[0].value == Settings(music_volume=0.9, text_scale=1.3)


def test_a_home_that_cannot_be_made_does_not_stop_play(tmp_path):
    (tmp_path / "file").touch()
    store, told = opened(tmp_path / "file" / "settings.json")
    store.change(louder)
    assert store.value.music_volume == 0.9
    assert "cannot be saved" in told[0]


ADD_SCORES = """
import os, sys
from pathlib import Path
from game.profile.records import Records, Result
from game.profile.store import Store
store = Store(Path(sys.argv[1]), Records, sys.exit)
if sys.argv[2] == "killed":
    os.fsync = lambda _: os._exit(9)
for score in range(10):
    result = Result(value=score, text=sys.argv[2])
    store.change(lambda records, result=result: records.add("level", won=False, stars=0, result=result))
"""


def adding_scores(path, name):
    return subprocess.Popen([sys.executable, "-c", ADD_SCORES, path, name], cwd=Path(__file__).parents[2])


def test_two_copies_lose_no_score_and_a_kill_in_mid_save_loses_nothing(path):
    assert [copy.wait() for copy in [adding_scores(path, "one"), adding_scores(path, "two")]] == [0, 0]
    assert adding_scores(path, "killed").wait() == 9
    store, told = opened(path, Records)
    store.change(lambda records: records.add("level", won=True, stars=2, result=None))
    record = store.value.of("level")
    assert (record.plays, record.stars, told) == (21, 2, [])
    assert {(result.value, result.text) for result in record.results[:2]} == {(9, "one"), (9, "two")}


def test_a_win_outranks_any_loss_and_a_slower_speed_is_marked():
    records = Records()
    records.add("a", won=False, stars=0, result=Result(value=900, text="900 points"))
    records.add("a", won=True, stars=1, result=Result(value=50, text="50 points", won=True, speed=0.7))
    assert [result.words for result in records.of("a").results] == ["50 points at 70% speed", "900 points"]


def test_the_daily_challenge_comes_from_the_date_alone():
    days = [daily(date(2027, 1, 1) + timedelta(count)) for count in range(len(daily_levels()))]
    assert days[0].seed == 20270101
    assert len({day.seed for day in days}) == len({day.key for day in days}) == len(daily_levels())
    assert {load_level(day.level).id for day in days} == set(daily_levels())
