"""A designer's own images and sounds; and each limit, from just under and just over."""

import io
import wave

import pytest
from PIL import Image

from components.core.appearance import Sprite
from game.level import load_resolved
from game.level.limits import MAX_ENTITIES, MAX_FAULTS, MAX_FILE_BYTES, MAX_GRID, MAX_IMAGE, MAX_INHERITANCE


def picture(width=2, kind="PNG"):
    saved = io.BytesIO()
    Image.new("RGB", (width, 1)).save(saved, kind)
    return saved.getvalue()


def sound():
    saved = io.BytesIO()
    with wave.open(saved, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(12))
    return saved.getvalue()


def wearing(image):
    return {"prefabs": {"ant": {"sprite": image}}}


def test_inherited_assets_are_written_from_the_levels_own_folder(desk, hunt_model):
    image, horn = desk.write("kit/art/ant.png", picture()), desk.write("kit/horn.wav", sound())
    desk.write("kit/base.json", {"mode": "hunt", "horn": "horn.wav", **wearing("art\\ant.png")})
    level = desk.load(
        {"extends": "../kit/base.json", "prefabs": {"b": {"extends": "ant"}}}, "mine/level.json"
    )
    assert (level.prefabs["b"].parts[Sprite], level.horn) == (
        {"image": "../kit/art/ant.png"},
        "../kit/horn.wav",
    )
    assert {image, horn} <= set(level.files)
    image.unlink()
    assert load_resolved(level.resolved(), model=hunt_model) == level


def test_a_built_in_image_is_named_in_any_letter_case(desk):
    assert desk.load(wearing("Wall")).prefabs["ant"].parts[Sprite] == {"image": "wall"}
    assert 'Did you mean "wall"?' in desk.fault(wearing("wal")).message


@pytest.mark.parametrize(
    ("content", "says"),
    [(picture(kind="JPEG"), "not a PNG"), (picture()[:-20], "damaged"), (b"", "not a PNG")],
)
def test_an_image_that_cannot_be_drawn_is_a_fault(desk, content, says):
    desk.write("ant.png", content)
    assert says in desk.fault(wearing("ant.png")).message


@pytest.mark.parametrize("content", [b"ID3 an mp3", b"", sound()[:30]])
def test_a_sound_that_cannot_be_played_is_a_fault(desk, content):
    desk.write("horn.wav", content)
    assert "not a WAV, OGG, FLAC or MP3" in desk.fault({"horn": "horn.wav"}).message


def test_the_image_limit(desk):
    desk.write("under.png", picture(MAX_IMAGE))
    desk.write("over.png", picture(MAX_IMAGE + 1))
    assert "ant" in desk.load(wearing("under.png")).prefabs
    assert "The image limit is 8,192 by 8,192." in desk.fault(wearing("over.png")).message


def test_the_file_size_limit(desk):
    text = '{"mode": "hunt", "seed": 1, "//": "'.ljust(MAX_FILE_BYTES - 2, "x") + '"}'
    assert desk.load(text).seed == 1
    assert "The file size limit is 8 MB." in desk.fault(text + " ").message


@pytest.mark.parametrize("depth", [65, 100_000])
def test_the_nesting_limit(desk, depth):
    def nested(depth):
        return '{"mode": "hunt", "seed": 1, "//": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

    assert desk.load(nested(64)).seed == 1
    assert "The nesting limit is 64." in desk.fault(nested(depth)).message


def test_conditions_nest_as_deep_as_the_limit_allows(desk):
    goal = {"kills": 1}
    for _ in range(31):
        goal = {"any": [goal]}
    assert desk.load({"goal": goal}).resolved()["goal"] == goal


def test_the_inheritance_limit_for_levels(desk):
    desk.write("0.json", {"mode": "hunt", "seed": 1})
    for step in range(1, MAX_INHERITANCE + 1):
        desk.write(f"{step}.json", {"extends": f"{step - 1}.json"})
    assert desk.load({"extends": f"{MAX_INHERITANCE - 1}.json"}).seed == 1
    assert "inheritance depth limit is 32" in desk.fault({"extends": f"{MAX_INHERITANCE}.json"}).message


@pytest.mark.parametrize("order", [sorted, reversed])
def test_the_inheritance_limit_for_prefabs(desk, order):
    def chain(steps):
        return {
            "prefabs": {f"p{at}": {"extends": f"p{at - 1}"} if at else {} for at in order(range(steps + 1))}
        }

    assert len(desk.load(chain(MAX_INHERITANCE)).prefabs) == MAX_INHERITANCE + 1
    assert "inheritance depth limit is 32" in desk.fault(chain(MAX_INHERITANCE + 1)).message


def test_the_entity_limit(desk):
    def crowd(*counts):
        return {"prefabs": {"a": {}}, "spawn": [{"prefab": "a", "count": count} for count in counts]}

    assert desk.load(crowd(MAX_ENTITIES)).spawn[0].count == 100_000
    assert "The entity limit is 100,000." in desk.fault(crowd(MAX_ENTITIES + 1)).message
    assert "The entity limit is 100,000." in desk.fault(crowd(MAX_ENTITIES, 1)).message


def test_the_grid_limit(desk):
    assert desk.load({"map": ["." * MAX_GRID] * MAX_GRID}).map_size == (1000, 1000)
    assert "The grid limit is 1,000 by 1,000." in desk.fault({"map": ["."] * (MAX_GRID + 1)}).message


def test_a_flood_of_faults_is_cut_short(desk):
    faults = desk.faults({"map": [0] * 5000})
    assert (len(faults), faults[-1].message) == (MAX_FAULTS + 1, "Stopped after 100 faults.")
