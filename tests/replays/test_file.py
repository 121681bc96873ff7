"""A replay's file: what it holds, and what is said of one that is damaged."""

import gzip
import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import assets
from game.replay import Playback, ReplayError, file, is_replay, read_replay, verify


@pytest.fixture
def fields(recorded, tmp_path):
    recorded(ticks=70)[0].save(tmp_path / "plain.json")
    return json.loads((tmp_path / "plain.json").read_bytes())


def read_fields(fields, folder):
    (folder / "edited.replay").write_text(json.dumps(fields), encoding="utf-8")
    return read_replay(folder / "edited.replay")


@pytest.mark.parametrize("name", ["game.replay", "game.json", "game"])
def test_a_saved_replay_reads_back_the_same(recorded, tmp_path, name):
    replay, _ = recorded(ticks=70)
    replay.save(tmp_path / name)
    assert read_replay(tmp_path / name) == replay
    assert is_replay(tmp_path / name)


def test_a_replay_plays_after_its_level_and_that_level_s_parent_are_gone(recorded, tmp_path):
    folder = tmp_path / "levels"
    folder.mkdir()
    (folder / "parent.json").write_text('{"mode": "blocks", "width": 7, "height": 40}', encoding="utf-8")
    (folder / "child.json").write_text('{"extends": "parent.json"}', encoding="utf-8")
    recorded(folder / "child.json", ticks=70)[0].save(tmp_path / "game.replay")
    shutil.rmtree(folder)
    replay = read_replay(tmp_path / "game.replay")
    assert verify(replay) is None
    with Playback(replay) as playback:
        assert len(playback.game.state()["board"][0]) == 7


def test_a_level_s_own_images_are_found_after_the_folder_has_moved(recorded, tmp_path):
    art = tmp_path / "project" / "art"
    art.mkdir(parents=True)
    shutil.copy(assets.IMAGES / "icon.png", art / "hero.png")
    (art / "level.json").write_text('{"mode": "zomzom", "player": {"sprite": "hero.png"}}', encoding="utf-8")
    recorded(art / "level.json", ticks=1)[0].save(tmp_path / "project" / "game.json")
    moved = (tmp_path / "project").rename(tmp_path / "moved")
    assert json.loads((moved / "game.json").read_bytes())["folder"] == "art"
    with Playback(read_replay(moved / "game.json")) as playback:
        assert (playback.game.level.folder / "hero.png").exists()
    shutil.rmtree(moved / "art")
    assert verify(read_replay(moved / "game.json")) is None


def test_a_replay_tells_nothing_of_its_author_s_folders(recorded, tmp_path, monkeypatch):
    art = tmp_path / "ada" / "private"
    art.mkdir(parents=True)
    shutil.copy(assets.IMAGES / "icon.png", art / "hero.png")
    (art / "level.json").write_text('{"mode": "zomzom", "player": {"sprite": "hero.png"}}', encoding="utf-8")
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path / "home"))
    recorded(art / "level.json", ticks=1)[0].save(path := tmp_path / "out" / "game.json")
    assert b"private" not in path.read_bytes()
    assert read_replay(path).folder == str(art.resolve())
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path / "a friend's home"))
    assert (read_replay(path).folder, verify(read_replay(path))) == ("", None)


@pytest.mark.parametrize("folder", ["/etc", "C:/Users", "//server/share", "a\0b"])
def test_only_a_relative_folder_is_followed(fields, tmp_path, folder):
    assert read_fields(fields | {"folder": folder}, tmp_path).folder == ""


@pytest.mark.parametrize("name", ["game.replay", "game.json"])
def test_a_cut_file_is_refused_wherever_it_was_cut(recorded, tmp_path, name):
    path = tmp_path / name
    recorded(ticks=70)[0].save(path)
    whole = path.read_bytes()
    for length in [*range(20, len(whole) - 2, 97), len(whole) - 2]:
        path.write_bytes(whole[:length])
        with pytest.raises(ReplayError, match=f"{name}: This replay is cut short"):
            read_replay(path)


def test_one_changed_bit_is_noticed(recorded, tmp_path):
    path = tmp_path / "game.replay"
    recorded(ticks=70)[0].save(path)
    garbled = bytearray(path.read_bytes())
    garbled[len(garbled) // 2] ^= 4
    path.write_bytes(garbled)
    with pytest.raises(ReplayError, match=r"damaged|cut short"):
        read_replay(path)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\xff", "not a Fivefold replay"),
        (b"[" * 100_000, "not a Fivefold replay"),
        (b'{"mode": "blocks"}', "looks like a level"),
        (b'{"fivefold_replay": 2}', "newer release"),
        (b'{"fivefold_replay": 1}', "damaged: .*missing required field"),
    ],
    ids=["empty", "image", "nested", "level", "newer", "bare"],
)
def test_a_file_that_is_no_replay_says_what_it_is(tmp_path, data, words):
    (tmp_path / "x").write_bytes(data)
    with pytest.raises(ReplayError, match=words):
        read_replay(tmp_path / "x")


def test_a_file_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "MOST_BYTES", 2**20)
    (tmp_path / "x").write_bytes(gzip.compress(b" " * 2**21))
    with pytest.raises(ReplayError, match="limit for a replay, 1 MB"):
        read_replay(tmp_path / "x")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"checkpoints": []}, "no checkpoint at its last tick"),
        ({"commands": [[9, ["press", "left", 0]], [3, ["press", "left", 0]]]}, "commands are out of order"),
        ({"ticks": 10**12}, "ticks"),
    ],
)
def test_a_replay_that_could_not_be_checked_is_refused(fields, tmp_path, change, words):
    with pytest.raises(ReplayError, match=words):
        read_fields(fields | change, tmp_path)


def test_keys_from_a_later_release_are_passed_over(fields, tmp_path):
    assert verify(read_fields(fields | {"commentary": "new"}, tmp_path)) is None


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "move", "send", "\ud800"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["mode", "format"]), inner),
)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(key=st.sampled_from(["level", "origin", "commands", "checkpoints", "ticks", "mode"]), junk=JUNK)
def test_junk_in_any_key_gives_a_message_or_is_harmless(fields, tmp_path, key, junk):
    try:
        replay = read_fields(fields | {key: [[5, junk]] if key == "commands" else junk}, tmp_path)
        divergence = verify(replay)
    except ReplayError as error:
        assert "replay" in str(error) or "snapshot" in str(error)
    else:
        assert divergence or key == "mode" or junk == fields[key]
