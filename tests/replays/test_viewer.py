"""The replay viewer and the list of replays, in the real window."""

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops

from game.replay import Playback, library, read_replay, verify
from game.ui.play.screen import PlayScreen
from game.ui.replay.listing import ReplayList
from game.ui.replay.viewer import PICTURE, ReplayScreen


def shown(window, replay):
    viewer = ReplayScreen(window.app, Playback(replay))
    window.show(viewer)
    return viewer.playback.game


def settle(window):
    while window.screen.controls.target is not None:
        window.frames()


def test_pause_step_and_speed(window, recorded):
    replay, hashes = recorded()
    game = shown(window, replay)
    window.frames(30)
    assert (game.tick, window.title) == (30, "Fivefold - Replay of Deep well")
    window.key("SPACE")
    window.frames(30)
    assert game.tick == 30
    window.key("PERIOD", "PERIOD", "COMMA")
    settle(window)
    assert game.hash == hashes[31]
    window.key("UP", "UP", "P")
    window.frames(9)
    assert game.hash == hashes[71]


def test_seeking_by_keys_and_by_the_timeline_shows_in_the_picture(window, recorded):
    replay, hashes = recorded(ticks=400)
    game = shown(window, replay)
    window.key("SPACE")
    area = (0, 0, PICTURE.right, PICTURE.bottom)
    start = window.screenshot().crop(area)
    window.key("RIGHT")
    settle(window)
    assert game.hash == hashes[300]
    assert ImageChops.difference(window.screenshot().crop(area), start).getbbox()
    window.press("Timeline")
    settle(window)
    assert abs(game.tick - 200) <= 1
    assert game.hash == hashes[game.tick]
    window.key("END")
    settle(window)
    assert game.hash == hashes[400]
    window.key("LEFT")
    settle(window)
    assert game.hash == hashes[100]


def test_taking_over_plays_on_and_is_recorded_from_the_start(window, recorded):
    replay, hashes = recorded()
    game = shown(window, replay)
    window.frames(50)
    window.press("Take over")
    assert isinstance(window.screen, PlayScreen)
    assert window.game is game
    window.key("UP")
    window.wait(5)
    last = game.hash
    window.app.pop()
    branch = read_replay(library.entries()[0].path)
    assert branch.checkpoints[0] == (0, hashes[0])
    assert branch.checkpoints[-1][1] == last
    assert any(tick >= 50 and command == ["press", "rotate_ccw", 0] for tick, command in branch.commands)
    assert verify(branch) is None


def test_a_replay_that_takes_another_course_says_so(window, recorded):
    replay, _ = recorded(ticks=70)
    warning = window.app.theme("cyan").warning[:3]

    def warning_pixels(replay):
        shown(window, replay)
        window.frames(5)
        notice = window.screenshot().crop((200, 0, 330, 70))
        return sum(count for count, color in notice.getcolors(2**16) if color == warning)

    assert warning_pixels(replace(replay, seed=99, revision=0)) > warning_pixels(replay) + 20


def test_the_list_watches_saves_and_resumes_a_game_played_in_the_window(window):
    window.show(ReplayList(window.app))
    game = window.play("blocks/classic")
    window.key("LEFT")
    window.wait(5)
    left_at = game.hash
    window.app.pop()
    window.press("Save 0")
    assert [entry.shelf for entry in library.entries()] == ["saved"]
    window.press("Watch 0")
    window.wait(6)
    assert window.screen.playback.game.hash == left_at
    window.key("ESCAPE")
    window.press("Resume 0")
    while isinstance(window.screen, ReplayScreen) and window.screen.controls.target is not None:
        window.frames()
    assert (window.game.hash, window.screen.paused) == (left_at, True)


@pytest.mark.parametrize("damage", [b"", b"\x1f\x8b\x08"])
def test_a_damaged_file_is_listed_with_nothing_to_press(window, recorded, damage):
    library.keep(recorded(ticks=1)[0])
    library.keep(recorded(ticks=2)[0]).write_bytes(damage)
    window.show(ReplayList(window.app))
    assert [key for key in window.widgets() if key.startswith("Watch")] == ["Watch 1"]


def test_a_missing_image_is_shown_as_a_placeholder(window, recorded, tmp_path):
    Image.new("RGB", (32, 32), (1, 254, 3)).save(tmp_path / "hero.png")
    level = tmp_path / "level.json"
    level.write_text('{"mode": "zomzom", "player": {"sprite": "hero.png"}}', encoding="utf-8")
    replay, hashes = recorded(level, ticks=5)

    def hero_pixels():
        window.reset()
        game = shown(window, replay)
        window.frames(5)
        assert game.hash == hashes[5]
        colors = window.screenshot().getcolors(2**24)
        return sum(count for count, (red, green, blue) in colors if green > 200 and red + blue < 30)

    assert hero_pixels() > 100
    (tmp_path / "hero.png").unlink()
    level.unlink()
    assert hero_pixels() == 0


def test_the_pad_works_the_viewer(window, recorded):
    replay, hashes = recorded(ticks=70)
    game = shown(window, replay)
    window.pad("a", "rightshoulder", "rightshoulder", "x")
    assert game.hash == hashes[2]
    assert [read_replay(entry.path) for entry in library.entries()] == [replay]
