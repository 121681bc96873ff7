"""Floors, walls and the fields of a sprite, in the real window."""

import json
import shutil

import pytest
from PIL import Image

import assets

pytestmark = pytest.mark.window

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
BACKGROUND = (0x20, 0x40, 0x60)


@pytest.fixture
def show(window, tmp_path):
    """Plays a level beside `four.png`, whose pixels are red and green over blue and white."""
    four = Image.new("RGB", (2, 2))
    four.putdata([RED, GREEN, BLUE, WHITE])
    four.save(tmp_path / "four.png")

    def start(*spawn, **keys):
        level = {"mode": "zomzom", "size": [1280, 720], "player": {"position": [1200, 680]}}
        level["stages"] = [{"background": "#204060", "spawn": list(spawn)}]
        (tmp_path / "level.json").write_text(json.dumps(level | keys), encoding="utf-8")
        window.play(tmp_path / "level.json")
        window.frames(15)

    return start


def quarters(window, x, y, reach):
    picture = window.screenshot()
    places = [window.at(x + dx, y + dy) for dy in (-reach, reach) for dx in (-reach, reach)]
    return [picture.getpixel((round(px), round(py)))[:3] for px, py in places]


def box(x, **sprite):
    return {"position": [x, 300], "shape": {"width": 120, "height": 120}, "sprite": sprite}


@pytest.mark.parametrize(
    ("fields", "colors"),
    [
        ({}, [RED, GREEN, BLUE, WHITE]),
        ({"flip": "x"}, [GREEN, RED, WHITE, BLUE]),
        ({"flip": "y"}, [BLUE, WHITE, RED, GREEN]),
        ({"angle": 90}, [GREEN, WHITE, RED, BLUE]),
        ({"angle": 90, "flip": "x"}, [RED, BLUE, GREEN, WHITE]),
        ({"region": [1, 0, 1, 2]}, [GREEN, GREEN, WHITE, WHITE]),
    ],
)
def test_a_thing_a_wall_and_a_tile_show_sharp_pixels_the_same_way_round(window, show, fields, colors):
    sprite = {"image": "four.png", "sharp": True, **fields}
    prefabs = {"tile": {"sprite": sprite}, "wide": {"sprite": sprite | {"scale": 2}}}
    floor = {"floor": ["t.ww", "..ww"], "floor_legend": {"t": "tile", "w": "wide"}, "cell_size": 120}
    show(box(700, **sprite), box(900, **sprite) | {"solid": {}}, prefabs=prefabs, **floor)
    for x, y in [(700, 300), (900, 300), (60, 60), *[(360, 120)] * ("region" not in fields)]:
        assert quarters(window, x, y, 4) == colors, (x, y)


def test_pixels_blend_unless_they_are_sharp(window, show):
    show(box(700, image="four.png"))
    assert RED not in quarters(window, 700, 300, 4)


@pytest.mark.parametrize(("order", "color"), [(-1, BLUE), (0, RED), (2, RED)])
def test_order_puts_a_thing_under_or_over_a_wall(window, show, order, color):
    show(box(700, color="red", order=order), box(700, color="blue") | {"solid": {}})
    assert quarters(window, 700, 300, 20) == [color] * 4


def test_a_still_thing_plays_its_frames_at_its_rate(window, show, tmp_path):
    Image.new("RGB", (2, 2), RED).save(tmp_path / "torch.png")
    Image.new("RGB", (2, 2), BLUE).save(tmp_path / "torch_1.png")
    show(box(300, image="torch.png", fps=2), box(700, image="torch.png"))
    slow, usual = [], []
    for _ in range(5):
        slow.append(window.pixel(*window.at(300, 300)))
        usual.append(window.pixel(*window.at(700, 300)))
        window.frames(6)
    assert set(slow) == set(usual) == {RED, BLUE}
    assert sum(map(tuple.__ne__, slow, slow[1:])) == 1 < sum(map(tuple.__ne__, usual, usual[1:]))


def test_a_tile_lies_under_things_and_casts_no_shadow(window, show):
    tile = {"floor": ["..", ".t"], "floor_legend": {"t": "tile"}, "cell_size": 200}
    show(box(300, color="blue", order=-1), prefabs={"tile": {"sprite": {"color": "red"}}}, **tile)
    assert [window.pixel(*window.at(at, at)) for at in (300, 396, 403)] == [BLUE, RED, BACKGROUND]


def test_a_floor_too_fine_to_draw_by_the_tile_looks_the_same(window, show):
    prefabs = {
        "a": {"sprite": {"color": "red"}},
        "b": {"sprite": {"image": "four.png", "region": [0, 1, 1, 1]}},
    }
    floor = ["a" * 100 + "b" * 100] * 50 + ["b" * 100 + "." * 100] * 50
    show(prefabs=prefabs, floor=floor, floor_legend={"a": "a", "b": "b"}, cell_size=4)
    assert quarters(window, 400, 200, 12) == [RED, BLUE, BLUE, BACKGROUND]


def test_a_region_outside_its_image_is_reported(window, show):
    show(box(700, image="four.png", region=[2, 0, 4, 4]))
    window.screenshot()
    assert "reaches outside 'four.png', which is 2 by 2" in window.app.textures.faults["four.png"]


def test_a_wall_has_a_dark_front_only_where_no_wall_stands_before_it(window, show):
    show(map=["....", ".#.#", ".#.."], cell_size=120)
    joined, alone = (sum(window.pixel(*window.at(x, 225))) for x in (180, 420))
    assert alone < joined * 0.7


def test_a_level_names_its_music(window, show, tmp_path):
    show(music="tiles")
    assert window.screen.music() == "tiles"
    shutil.copy(assets.MUSIC / "title.flac", tmp_path / "song.flac")
    show(music="song.flac")
    assert window.screen.music() == str(tmp_path / "song.flac")
    assert not window.app.audio.faults


def test_a_solid_car_is_drawn_once_and_unstretched(window, show):
    def picture(**more):
        car = {"position": [400, 300], "sprite": {"image": "car", "color": "red"}}
        show(car | {"shape": {"width": 200, "height": 200}} | more)
        shot = window.screenshot()
        return [shot.getpixel(tuple(map(round, window.at(x, 300))))[:3] for x in (320, 385, 435, 465)]

    assert picture(solid={}, shape={"width": 200, "height": 90}) == picture()
