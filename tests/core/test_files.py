import os

import pytest

from game.files import file_stem, home, write_text
from game.terminal import plain


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError("No space left on device")

    path = tmp_path / "saves" / "scores.json"
    write_text(path, "old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        write_text(path, "new")
    assert [(file.name, file.read_text(encoding="utf-8")) for file in path.parent.iterdir()] == [
        ("scores.json", "old")
    ]


def test_a_file_can_be_protected_from_overwriting(tmp_path):
    write_text(tmp_path / "mine.json", "mine")
    with pytest.raises(FileExistsError):
        write_text(tmp_path / "mine.json", "other", overwrite=False)
    assert (tmp_path / "mine.json").read_text(encoding="utf-8") == "mine"


def test_the_home_folder_can_be_chosen(tmp_path, monkeypatch):
    monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path))
    assert home() == tmp_path


@pytest.mark.parametrize(
    ("text", "stem"),
    [("Café rush!", "café-rush"), ("../../x", "x"), ("CON", "con-file"), ("???", "untitled")],
)
def test_any_text_makes_a_safe_file_name(text, stem):
    assert file_stem(text) == stem


def test_a_users_text_cannot_steer_the_terminal():
    assert plain("Café\x1b[2J\n\u202e") == "Café\\x1b[2J\\n\\u202e"
