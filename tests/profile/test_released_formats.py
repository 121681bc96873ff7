"""Files as a release wrote them must open whole for ever. Never edit them: add a folder for a new format."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from game.profile.records import Records
from game.profile.settings import Settings
from game.profile.store import Store


@pytest.mark.parametrize(("name", "kind"), [("settings.json", Settings), ("progress.json", Records)])
def test_a_file_of_format_1_opens_whole(tmp_path, name, kind):
    path = Path(shutil.copy(Path(__file__).parent / "format-1" / name, tmp_path))
    written = json.loads(path.read_text(encoding="utf-8"))
    assert written.pop("format") == 1
    told = []
    opened = json.loads(msgspec.json.encode(Store(path, kind, told.append).value))
    assert ({key: opened[key] for key in written}, told) == (written, [])
