"""A pack that cannot be opened still shows in the user's folder."""

import zipfile

import pytest

from game.level import LevelError, levels_in, load_level, pack_bytes


@pytest.mark.parametrize("name", ["cut.zip", "cut.fivefold"])
def test_a_cut_pack_is_listed_and_says_why(tmp_path, name):
    data = pack_bytes("blocks/classic")
    (tmp_path / "a.zip").write_bytes(data)
    (tmp_path / name).write_bytes(data[: len(data) // 2])
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as other:
        other.writestr("notes.txt", "Not a pack.")
    whole, cut = levels_in(tmp_path)
    assert (cut.title, whole.mode) == (name, "blocks")
    with pytest.raises(LevelError, match="cut short"):
        load_level(cut.id)
