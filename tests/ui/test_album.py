"""The pictures of the built-in levels."""

from dataclasses import replace

from game.level import catalogue
from game.ui.menus.album import Album


def test_a_picture_serves_until_its_level_is_edited(window, tmp_path):
    listing = next(each for each in catalogue("builder") if each.id == "builder/house")
    Album(tmp_path).take(window.app, listing)
    album, text, copy = Album(tmp_path), listing.path.read_text(encoding="utf-8"), tmp_path / "house.json"
    (plain, has_goal), (other, _) = (album.find(listing, colorblind=each) for each in (False, True))
    assert has_goal and len(plain.getcolors(10**6)) > 100 and plain.size == other.size
    copy.write_bytes(text.replace("\n", "\r\n").encode())
    assert album.find(replace(listing, path=copy), colorblind=False)
    copy.write_text(text.replace("House", "Hut"), encoding="utf-8")
    assert album.find(replace(listing, path=copy), colorblind=False) is None
