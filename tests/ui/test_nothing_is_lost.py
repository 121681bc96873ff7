"""Unfinished games, results and their replays outlast damage, full disks and odd file names."""

import errno
import gzip
import json
import os
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from game import files
from game.profile import store
from game.replay import library, read_replay

LEVEL = "blocks/classic"


def restart(window):
    from game.ui.menus.title import TitleScreen

    window.reset()
    window.show(TitleScreen(window.app))
    window.frames(8)


def leave_half_way(window, level=LEVEL):
    game = window.play(level)
    window.key("LEFT", "ENTER")
    tick = game.tick
    window.app.pop()
    return tick


def games(window):
    return sorted((window.app.home / "unfinished").iterdir())


def top_out(window, seed=1):
    """A lost game of Marathon, with points for its drops."""
    game = window.play("blocks/marathon", seed)
    window.key("LEFT")
    for _ in range(30):
        game.tap("hard_drop")
    window.wait(1.2)
    assert game.status == "lost"


def edited(data, **changes):
    return json.dumps(json.loads(gzip.decompress(data)) | changes).encode()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:40],
        lambda data: edited(data, fivefold_replay=99),
        lambda data: edited(data, level={}),
    ],
)
def test_a_game_that_does_not_open_is_never_deleted_and_comes_back_when_it_does(title, damage):
    tick = leave_half_way(title)
    (path,) = games(title)
    sound = path.read_bytes()
    path.write_bytes(damage(sound))
    title.press("Continue")
    assert LEVEL in title.app.records.value.unfinished and "Continue" not in title.widgets()
    title.play(LEVEL)
    title.key(*["ENTER"] * 16)
    assert games(title) == [path] and not title.app.records.value.unfinished
    path.write_bytes(sound)
    restart(title)
    title.press("Continue")
    assert title.game.tick == tick


def test_a_locked_game_can_be_tried_again(title, monkeypatch):
    tick = leave_half_way(title)
    title.widgets()
    with monkeypatch.context() as patch:
        patch.setattr("game.replay.file._unpacked", refusing(errno.EACCES))
        title.press("Continue")
    title.press("Continue")
    assert title.game.tick == tick


def refusing(code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    return refuse


def test_on_a_full_disk_the_old_game_stays_and_the_new_one_is_recovered(title, monkeypatch):
    leave_half_way(title)
    (old,) = games(title)
    os.utime(old, (0, 0))
    with monkeypatch.context() as patch:
        patch.setattr(store, "write_text", refusing(errno.ENOSPC))
        title.press("Continue")
        title.key("P", "LEFT", "ENTER")
        tick = title.game.tick
        title.reset()
    assert old in games(title)
    restart(title)
    title.press("Continue")
    assert title.game.tick == tick and old not in games(title)


def test_a_released_game_that_progress_has_lost_is_found_by_its_title(title):
    leave_half_way(title)
    (path,) = games(title)
    replace(read_replay(path), unfinished=None).save(path)
    title.app.records.path.write_text("{ damaged", encoding="utf-8")
    restart(title)
    assert list(title.app.records.value.unfinished) == [LEVEL]


def test_stale_temporary_files_are_swept(title):
    folder = library.folder("recent")
    folder.mkdir(parents=True)
    for name in (".fivefold-old.tmp", ".fivefold-new.tmp", "old.tmp"):
        (folder / name).touch()
        if "new" not in name:
            os.utime(folder / name, (0, 0))
    restart(title)
    title.draw()
    assert sorted(path.name for path in folder.iterdir()) == [".fivefold-new.tmp", "old.tmp"]


def test_saving_waits_for_a_program_that_has_the_file_open(tmp_path, monkeypatch):
    refusals, rename = [refusing(errno.EACCES)] * 2, Path.replace
    monkeypatch.setattr(Path, "replace", lambda *paths: (refusals.pop() if refusals else rename)(*paths))
    files.write_text(tmp_path / "a", "whole")
    assert (tmp_path / "a").read_text(encoding="utf-8") == "whole" and not refusals


def test_continue_is_not_offered_for_a_mode_that_is_gone(title):
    leave_half_way(title)
    left = title.app.records.value.unfinished
    left[LEVEL] = replace(left[LEVEL], mode="thaw")
    title.frames()
    assert "Play" in title.widgets() and "Continue" not in title.widgets()


def test_quick_retries_and_a_continue_with_no_play_are_not_filed(title):
    title.play(LEVEL)
    title.key("LEFT", "F5", "LEFT", "F5", "LEFT")
    title.wait(5.1)
    title.key("ESCAPE")
    title.press("Continue")
    title.key("ESCAPE")
    assert [read_replay(entry.path).origin for entry in library.entries()] == [None]


def test_each_best_result_has_its_replay_however_many_games_follow(title, monkeypatch):
    monkeypatch.setattr(library, "KEPT", 2)
    for seed in range(8):
        top_out(title, seed)
        title.app.pop()
    for _ in range(3):
        library.keep(read_replay(library.entries()[0].path))
    best = {read_replay(entry.path).seed for entry in library.entries() if entry.shelf == "best"}
    assert best == {result.seed for result in title.app.records.value.of("blocks/marathon").results}
    assert len(best) == 5


def test_a_released_records_replay_is_not_pushed_out(title, monkeypatch):
    monkeypatch.setattr(library, "KEPT", 2)
    top_out(title)
    title.app.pop()
    (entry,) = library.entries()
    path = library.keep(read_replay(entry.path))
    entry.path.unlink()
    for _ in range(2):
        title.play(LEVEL, 5)
        title.wait(5.1)
        title.app.pop()
    assert (library.folder("best") / path.name).exists()


def test_a_saved_replay_is_listed_once(title):
    top_out(title)
    title.press("Save replay")
    title.press("Save replay")
    title.app.pop()
    (saved,) = library.entries()
    library.keep(read_replay(saved.path))
    assert library.entries() == [saved] and saved.shelf == "saved"


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have no such names.")
def test_a_level_whose_name_is_not_utf_8_is_played_saved_and_continued(title):
    path = title.app.home / "levels" / os.fsdecode(b"caf\xe9") / os.fsdecode(b"caf\xe9.json")
    path.parent.mkdir(parents=True)
    path.write_text('{"mode": "blocks", "goal": {"pieces": 2}}', encoding="utf-8")
    title.press("My levels")
    title.draw()
    title.press(str(path))
    title.key("LEFT", "ENTER", "ESCAPE")
    restart(title)
    title.press("Continue")
    title.key("P", "ENTER")
    restart(title)
    assert title.app.records.value.of(str(path)).stars == 3
    assert [entry.shelf for entry in library.entries()] == ["best"]


@pytest.mark.parametrize("button", ["Replays", "My levels", "Settings", "Daily challenge", "builder"])
def test_every_screen_opens_with_a_home_that_cannot_be_read(title, monkeypatch, button):
    home = str(title.app.home)

    def guarded(call):
        return lambda path=".", *rest, **named: (
            refusing(errno.EACCES)() if str(path).startswith(home) else call(path, *rest, **named)
        )

    with monkeypatch.context() as patch:
        for name in ("stat", "lstat", "scandir", "listdir", "mkdir", "open"):
            patch.setattr(os, name, guarded(getattr(os, name)))
        patch.setattr(Path, "open", guarded(Path.open))
        restart(title)
        title.press(button)
        title.draw()
        assert len(title.app.screens) == 2
        assert any("Permission denied" in toast.text for toast in title.app.toasts.waiting)
        title.reset()
