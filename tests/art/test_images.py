"""The committed images are what the code paints, and are fit for their jobs."""

from itertools import combinations

import numpy as np
import pytest
from PIL import Image

import assets
from assets import catalogue, pictures
from assets.painting.canvas import ArtCanvas
from assets.painting.shapes import box, circle, polygon

STALE = "Run `python -m assets`."
LIQUIDS = ["acid", "lava", "water"]
ANIMATED = {path.stem.removesuffix("_1") for path in assets.IMAGES.glob("*_1.png")}
WALKERS = sorted(ANIMATED - {*LIQUIDS, "teleporter"})


def named(prefix):
    return [name for name in assets.image_names() if name.startswith(prefix)]


def pixels(name, size=None):
    with Image.open(assets.IMAGES / f"{name}.png") as image:
        return np.asarray(image.resize((size, size)) if size else image, float)


def seen(image):
    """Colours weighted by opacity: what lies under a clear pixel does not show."""
    return np.asarray(image.convert("RGBA").convert("RGBa"), float)


@pytest.fixture(scope="module")
def painted():
    return {family: list(pictures.paint(family)) for family in pictures.families()}


def test_each_file_is_painted_by_exactly_one_function(painted):
    names = [name for family in painted.values() for name, _ in family]
    assert sorted(names) == sorted(path.stem for path in assets.IMAGES.glob("*.png")), STALE
    assert all(assets.is_built_in(name) for name in names)


@pytest.mark.parametrize("family", pictures.families())
def test_the_files_match_their_code(painted, family):
    for name, image in painted[family]:
        with Image.open(assets.IMAGES / f"{name}.png") as stored:
            assert stored.size == image.size, f"{name}: {STALE}"
            # Rounding differs a little between processors and between versions of Pillow.
            assert np.abs(seen(stored) - seen(image)).max() <= 3, f"{name}: {STALE}"


def test_the_page_and_its_contact_sheet_are_current(painted):
    families = {family: [name for name, _ in images] for family, images in painted.items()}
    page = catalogue.PAGE.read_text("utf-8")
    assert page == catalogue.page_with_names(page, families), STALE
    made = catalogue.contact_sheet(families)
    with Image.open(catalogue.SHEET) as stored:
        assert stored.size == made.size, STALE
        # Captions are left out, since they vary with the version of FreeType.
        rows = np.arange(made.height) % catalogue.CELL < catalogue.PICTURE + 10
        assert np.abs(seen(stored) - seen(made))[rows].max() <= 8, STALE


@pytest.mark.parametrize("name", named("floor_"))
def test_a_floor_is_dark_quiet_and_has_no_seam(name):
    light = pixels(name).mean(axis=2)
    assert light.mean() < 80
    assert light.std() < 8
    for floor in (light, light.T):
        steps = np.abs(floor - np.roll(floor, 1, axis=0)).mean(axis=1)
        assert steps[0] <= steps[1:].max()


@pytest.mark.parametrize("name", LIQUIDS)
def test_a_liquid_loops_without_a_jump_or_a_seam(name):
    frames = np.array([pixels(name + f"_{frame}" * bool(frame)) for frame in range(8)])
    for axis in range(3):
        steps = np.abs(frames - np.roll(frames, 1, axis)).swapaxes(0, axis).mean(axis=(1, 2, 3))
        assert 0 < steps[0] <= steps[1:].max() * 1.2


def test_characters_differ_in_outline_at_playing_size():
    outlines = {name: pixels(name, 36)[..., 3] > 128 for name in WALKERS}
    for (a, first), (b, second) in combinations(outlines.items(), 2):
        assert (first & second).sum() / (first | second).sum() < 0.85, (a, b)


def test_marks_differ_in_shape_at_playing_size():
    marks = {name: pixels(name, 16)[..., 0] > 128 for name in named("mark_")}
    assert len(marks) >= 12
    for (a, first), (b, second) in combinations(marks.items(), 2):
        assert (first & second).sum() / (first | second).sum() < 0.8, (a, b)


@pytest.mark.parametrize("name", WALKERS)
def test_a_walk_moves_and_stays_inside_its_picture(name):
    frames = [pixels(name + suffix)[..., 3] for suffix in ("", "_1", "_2", "_3")]
    assert not any(np.array_equal(a, b) for a, b in combinations(frames, 2))
    for frame in frames:
        edge = np.concatenate([frame[0], frame[-1], frame[:, 0], frame[:, -1]])
        assert (edge > 200).mean() < 0.03


@pytest.mark.parametrize(
    "name", ["robot", "scout", "tank", "archer", "medic", "bomber", "mino", *named("stone_wall")]
)
def test_what_is_tinted_is_grey(name):
    assert np.ptp(pixels(name)[..., :3], axis=2).max() <= 14


@pytest.mark.parametrize(
    ("figure", "area"),
    [
        (circle(0, 0, 30), np.pi * 900),
        (box(0, 0, 40, 20).turned(30), 800),
        (box(0, 0, 60, 60) - box(0, 0, 20, 20), 3200),
        (box(0, 20, 10, 10).paired(), 200),
        (box(30, 0, 10, 10).around(4), 400),
        (polygon((-30, 0), (30, 0), (0, 40)).scaled(0.5), 300),
    ],
)
def test_a_figure_covers_its_area(figure, area):
    canvas = ArtCanvas(100)
    canvas.flat(figure, "white")
    assert np.asarray(canvas.image())[..., 3].sum() / 255 == pytest.approx(area, rel=0.01)
