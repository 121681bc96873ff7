"""`play --watch`: each kind of save shows within a second."""

import json

import pytest
from PIL import Image

from game import load_level


@pytest.fixture
def watched(window, arena, tmp_path):
    from game.ui.play.run import PlayRequest
    from game.ui.play.screen import PlayScreen

    arena["stages"][0]["spawn"] = [{**arena["stages"][0]["spawn"][0], "sprite": "ghoul.png"}]
    Image.new("RGB", (16, 16), (255, 0, 0)).save(tmp_path / "ghoul.png")
    (tmp_path / "base.json").write_text(json.dumps(arena), encoding="utf-8")
    path = tmp_path / "level.json"
    path.write_text('{"extends": "base.json"}', encoding="utf-8")
    window.show(PlayScreen(window.app, PlayRequest(load_level(path), watched=str(path))))
    return path


def test_a_save_by_renaming_reloads_each_time_with_the_same_seed(window, watched):
    seed = window.game.seed
    for title in ("One", "Two"):
        draft = watched.with_suffix(".tmp")
        draft.write_text(json.dumps({"extends": "base.json", "title": title}), encoding="utf-8")
        draft.replace(watched)
        window.wait(0.5)
        assert (window.game.level.title, window.game.seed) == (title, seed)


def test_an_inherited_file_reloads_while_the_editor_has_the_focus(window, watched, arena):
    window.window.on_deactivate()
    watched.with_name("base.json").write_text(json.dumps(arena | {"title": "Changed"}), encoding="utf-8")
    window.wait(0.5)
    assert window.game.level.title == "Changed"
    assert "Resume" not in window.widgets()


def test_a_changed_image_shows(window, watched):
    window.wait(1)
    red, _, blue = window.pixel(*window.at(300, 400))
    assert red > blue + 100
    Image.new("RGB", (24, 24), (0, 0, 255)).save(watched.with_name("ghoul.png"))
    window.wait(1)
    red, _, blue = window.pixel(*window.at(300, 400))
    assert blue > red + 100


def test_a_broken_save_shows_its_faults_over_the_last_good_level(window, watched, arena):
    game = window.game
    watched.write_text('{"extends": "later.json"}', encoding="utf-8")
    window.wait(0.5)
    assert window.game is game and "later.json" in window.screen.flow.faults[0].message
    assert window.pixel(640, 24) == window.app.canvas.theme.danger[:3]
    watched.with_name("later.json").write_text(json.dumps(arena | {"title": "Mended"}), encoding="utf-8")
    window.wait(0.5)
    assert (window.game.level.title, window.screen.flow.faults) == ("Mended", ())
