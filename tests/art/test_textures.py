import numpy as np
import pytest
from PIL import Image

import assets
from game.ui.textures import MAX_TEXTURE_SIDE, Textures


@pytest.fixture
def textures():
    return Textures()


def save(path, color="red", size=(4, 4)):
    path.parent.mkdir(exist_ok=True)
    Image.new("RGB", size, color).save(path)


def test_every_built_in_image_loads_once_whatever_the_folder(textures, tmp_path):
    for name in assets.image_names():
        assert textures.get(name, tmp_path) is textures.get(name) is not textures.placeholder
    assert not textures.faults


def test_frames_come_in_order(textures, tmp_path):
    assert textures.frames("s_zom") == tuple(textures.get(f"s_zom{end}") for end in ("", "_1", "_2", "_3"))
    assert textures.frames("crate") == (textures.get("crate"),)
    save(tmp_path / "art" / "ghoul.png", "red")
    save(tmp_path / "art" / "ghoul_1.png", "blue")
    frames = textures.frames("art/ghoul.png", tmp_path)
    assert [frame.image.getpixel((0, 0)) for frame in frames] == [(255, 0, 0, 255), (0, 0, 255, 255)]


def test_a_silhouette_is_white_with_the_same_outline(textures):
    white, picture = np.asarray(textures.silhouette("brute").image), np.asarray(textures.get("brute").image)
    assert (white[..., :3] == 255).all()
    assert np.array_equal(white[..., 3], picture[..., 3])


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda path: None, "no such file"),
        (lambda path: path.mkdir(), "no such file"),
        (lambda path: path.write_bytes(b"words"), "not a picture"),
        (lambda path: path.write_bytes((assets.IMAGES / "core.png").read_bytes()[:900]), "truncated"),
        (lambda path: save(path, size=(8193, 1)), "8,192"),
    ],
)
def test_a_bad_file_shows_the_placeholder_and_says_why(textures, tmp_path, make, reason):
    make(tmp_path / "bad.png")
    assert textures.frames("bad.png", tmp_path) == (textures.placeholder,)
    assert reason in textures.faults["bad.png"]


@pytest.mark.parametrize("name", ["", ".", "no_such_image", "nul\0.png", "x" * 5000])
def test_an_odd_name_shows_the_placeholder(textures, name):
    assert textures.frames(name) == (textures.placeholder,)


def test_a_huge_picture_is_shrunk_to_fit_the_atlas(textures, tmp_path):
    save(tmp_path / "wide.png", size=(8192, 8))
    assert textures.get("wide.png", tmp_path).size == (MAX_TEXTURE_SIDE, 2)


def test_a_reload_reads_the_users_files_again_and_keeps_the_rest(textures, tmp_path):
    player = textures.get("player")
    assert textures.frames("mine.png", tmp_path) == (textures.placeholder,)
    save(tmp_path / "mine.png", "blue")
    textures.forget_files()
    assert textures.frames("mine.png", tmp_path)[0].image.getpixel((0, 0)) == (0, 0, 255, 255)
    assert textures.get("player") is player
    assert not textures.faults


def test_a_16_bit_grey_picture_keeps_its_shade(tmp_path):
    Image.new("I;16", (4, 4), 257 * 100).save(tmp_path / "grey.png")
    assert Textures().get("grey.png", tmp_path).image.getpixel((0, 0)) == (100, 100, 100, 255)
