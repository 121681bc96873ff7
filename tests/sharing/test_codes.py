"""Share codes, through the commands `share` and `import`."""

import base64
import io
import json
import random
import shutil
import textwrap
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from game import Game, load_level
from game.cli import main
from game.level import catalogue, levels_in
from game.level.catalogue import packs_of
from game.registry import mode_names
from game.sharing import library
from game.sharing.bundle import bundle_as_played
from game.sharing.codes import read_code

YARD = '{\n  "$schema": "/home/alice/s",\n  // A "gate".\n  "mode": "zomzom",\n  "title": "Двор"\n}\n'
EVERY_LEVEL = [each.id for each in catalogue()] + [
    each.id for mode in mode_names() for each in packs_of(mode)
]


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        return (ended.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def code(cli):
    Path("yard.json").write_text(YARD, encoding="utf-8")
    status, out, _ = cli("share", "yard.json")
    assert (status, out.count("\n")) == (0, 1)
    return out.strip()


def made_by_hand(level, files=None):
    """A code as its format is documented, whatever it holds."""
    files = files or {}
    index = json.dumps({name: len(data) for name, data in files.items()}).encode()
    stream = zlib.compress(index + b"\n" + b"".join(files.values()) + level.encode())
    return "fivefold1:" + base64.b64encode(len(stream).to_bytes(3) + stream).decode()


def start_of(level, seed=None):
    with Game(level, seed) as game:
        game.step(2)
        return game.hash


def test_a_level_arrives_as_written_less_its_schema(cli, code):
    assert code.startswith("fivefold1:")
    assert cli("import", code, "-o", "got.json")[0] == 0
    assert Path("got.json").read_text(encoding="utf-8").splitlines() == [
        line for line in YARD.splitlines() if "alice" not in line
    ]


def test_a_code_of_format_1_always_opens():
    assert (
        read_code("fivefold1:AAAseNqrruWqVsrNT0lVslJQSsrJT84uVtJRUCrJLMkBC3mnFpQo1XIBAPaQC+4").get("title")
        == "Kept"
    )


@pytest.mark.parametrize("way", ["argument", "stdin", "utf-8-sig", "utf-16"])
def test_a_code_survives_wrapping_quoting_and_words_around_it(cli, code, monkeypatch, way):
    sent = "Try this:\r\n> " + "\r\n> ".join(textwrap.wrap(code, 7)) + " have fun!"
    if way == "stdin":
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(sent.encode()), encoding="utf-8"))
    elif way != "argument":
        Path("mail.txt").write_text(sent, encoding=way)
    assert cli("import", {"argument": sent, "stdin": "-"}.get(way, "mail.txt"), "-o", "got.json")[0] == 0
    assert load_level("got.json") == load_level("yard.json")


def test_own_files_travel_and_no_folder_of_the_author_does(cli, tmp_path):
    for folder, color in (("alice/art", "red"), ("alice/levels", "blue")):
        Path(folder).mkdir(parents=True)
        for name in ("hero.png", "hero_1.png"):
            Image.new("RGB", (8, 8), color).save(f"{folder}/{name}")
    base = {"$schema": "/home/alice/s.json", "mode": "zomzom", "player": {"sprite": "alice/art/hero.png"}}
    Path("base.json").write_text(json.dumps(base), encoding="utf-8")
    hard = {"fixtures": [{"prefab": "crate", "sprite": "hero.png"}]}
    level = {"extends": "../../base.json", "options": {"difficulty": {"easy": {}, "hard": hard}}}
    Path("alice/levels/yard.json").write_text(json.dumps(level), encoding="utf-8")
    code = cli("share", "alice/levels/yard.json")[1]
    shutil.rmtree("alice")
    Path("base.json").unlink()

    assert cli("import", code, "-o", "bob/got.json")[0] == 0
    assert sorted(path.name for path in Path("bob").iterdir()) == ["got.files", "got.json"]
    assert not any(b"alice" in path.read_bytes() + bytes(path) for path in Path("bob").rglob("*.*g"))
    assert not any("alice" in path.read_text() for path in Path("bob").rglob("*.json"))
    assert len(list(Path("bob").rglob("*_1.png"))) == 2
    got = load_level("bob/got.json", options={"difficulty": "hard"}).resolved()
    colors = [
        Image.open(Path("bob", each["sprite"]["image"])).getpixel((0, 0))
        for each in (got["player"], *got["fixtures"])
    ]
    assert colors == [(255, 0, 0), (0, 0, 255)]
    assert [each.path.name for each in levels_in(tmp_path / "bob")] == ["got.json"]


def test_every_cut_is_told_as_one(code):
    for length in range(len("fivefold1:"), len(code)):
        with pytest.raises(ValueError, match="cut short"):
            read_code(code[:length])


def test_no_changed_character_gives_another_level(code):
    rng, whole = random.Random(1), read_code(code)
    for place in range(len("fivefold1:"), len(code)):
        changed = code[:place] + rng.choice("Aq7+!é".replace(code[place], "")) + code[place + 1 :]
        try:
            outcome = read_code(changed)
        except ValueError as error:
            outcome = str(error)
        assert outcome == whole or "damaged" in outcome or "cut short" in outcome


PLAIN = '{"mode": "zomzom"}'
REFUSED = {
    "newer": (lambda: "fivefold2:AAAA", "newer release"),
    "long": (lambda: "fivefold1:" + "A" * 9_000_000, "8 MB"),
    "swelling": (lambda: made_by_hand(PLAIN + " " * 9_000_000), "8 MB"),
    "no level": (lambda: made_by_hand("[1]"), "damaged"),
    "faulty": (lambda: made_by_hand('{"mode": "zomzom", "sede": 1}'), 'Did you mean "seed"'),
    "writes above": (lambda: made_by_hand(PLAIN, {"../x.json": b"{}"}), "../x.json"),
    "writes at the root": (lambda: made_by_hand(PLAIN, {"/x.json": b"{}"}), "/x.json"),
    "python": (lambda: made_by_hand(PLAIN, {"conftest.py": b""}), "only JSON files, images and sounds"),
    "reads above": (lambda: made_by_hand('{"extends": "../yard.json"}'), "leads outside"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_code_is_refused_and_writes_nothing(cli, case):
    make, words = REFUSED[case]
    status, _, error = cli("import", make(), "-o", "out/got.json")
    assert status == 1
    assert words in error
    assert not Path("out").exists()


def test_import_replaces_no_file_unasked(cli, code):
    assert "already exists" in cli("import", code, "-o", "yard.json")[2]
    assert Path("yard.json").read_text(encoding="utf-8") == YARD


def test_a_level_too_large_for_a_code_is_sent_to_a_pack(cli):
    Image.frombytes("RGB", (1500, 1500), random.Random(1).randbytes(1500 * 1500 * 3)).save("noise.png")
    Path("big.json").write_text('{"mode": "zomzom", "player": {"sprite": "noise.png"}}', encoding="utf-8")
    assert "make a pack" in cli("share", "big.json")[2]


@pytest.mark.parametrize("level", ["builder/endless-medium", "tiles/endless-medium"])
def test_a_puzzle_travels_with_its_seed(cli, level):
    cli("import", cli("share", level, "--seed", 77)[1], "-o", "got.json")
    assert (
        start_of(load_level("got.json")) == start_of(load_level(level), 77) != start_of(load_level(level), 78)
    )


def test_a_board_travels_as_a_fumen(cli):
    Path("well.json").write_text(
        '{"mode": "blocks", "board": ["IIII..OO.."], "queue": "TS"}', encoding="utf-8"
    )
    Path("sent.txt").write_text(cli("share", "well.json", "--fumen")[1], encoding="utf-8")
    assert cli("import", "sent.txt", "-o", "got.json")[0] == 0
    assert load_level("got.json").board == ("IIII..OO..",)
    assert "cannot be written as a fumen" in cli("share", "zomzom/classic", "--fumen")[2]


@pytest.mark.slow
@pytest.mark.parametrize("source", EVERY_LEVEL)
def test_every_built_in_level_plays_the_same_as_a_copy_and_with_any_choices(source):
    level = load_level(source)
    assert start_of(load_level(library.add_copy(source)), 5) == start_of(level, 5)
    chosen = load_level(source, options={each.name: each.choices[-1].name for each in level.options})
    assert start_of(load_level(library.add(bundle_as_played(chosen, 5)))) == start_of(chosen, 5)


@pytest.mark.parametrize(
    "data",
    [
        {"mode": "blocks", "rules": "modern"},
        {
            "mode": "zomzom",
            "prefabs": {"s_zom": {"roam": None}},
            "stages": [{"spawn": [{"prefab": "s_zom"}]}],
        },
    ],
)
def test_a_level_sent_with_its_seed_regains_nothing_that_it_left_out(data):
    level = load_level(data)
    assert start_of(load_level(library.add(bundle_as_played(level, 5)))) == start_of(level, 5)


def drawn(mode, background, ink, size=300):
    image = Image.new(mode, (size, size), background)
    draw = ImageDraw.Draw(image)
    draw.ellipse((40, 30, 200, 170), ink)
    draw.polygon([(100, 100), (280, 270), (20, 250)], ink)
    return image


def pixel_art(scale):
    rows = [".XX.XX.", "XXXXXXX", "XXXXXXX", ".XXXXX.", "..XXX..", "...X..."]
    image = Image.frombytes("L", (7, 6), bytes(255 * (mark == ".") for row in rows for mark in row))
    return image.resize((7 * scale, 6 * scale), Image.Resampling.NEAREST), tuple(rows)


@pytest.mark.parametrize(
    ("image", "target"),
    [
        (drawn("RGBA", (0, 0, 0, 0), "white"), None),
        (drawn("RGB", "white", "black"), None),
        (drawn("L", 0, 200), None),
        (drawn("I;16", 60000, 9000), None),
        pixel_art(1),
        pixel_art(20),
    ],
)
def test_a_picture_becomes_a_puzzle_that_can_be_solved(cli, image, target):
    image.save("shape.png")
    assert cli("import", "shape.png", "-o", "shape.json")[0] == 0
    rows = load_level("shape.json").target
    assert rows == target if target else 85 < "".join(rows).count("X") < 115 and rows[0][-1] == "."
    assert cli("solve", "shape.json")[0] == 0


def test_a_line_drawing_is_filled_in_and_a_thick_ring_is_not(cli):
    for width, middle in ((3, "X"), (90, ".")):
        image = Image.new("RGB", (400, 400), "white")
        ImageDraw.Draw(image).ellipse((20, 20, 380, 380), outline="black", width=width)
        image.save("ring.png")
        cli("import", "ring.png", "-o", "ring.json", "--force")
        rows = load_level("ring.json").target
        assert rows[len(rows) // 2][len(rows) // 2] == middle


@pytest.mark.parametrize("source", ["zomzom/classic", "kept.fivefold/yard.json"])
def test_edit_makes_one_copy_of_a_level_that_cannot_be_changed(cli, code, monkeypatch, source):
    opened = []
    monkeypatch.setattr("game.cli.edit.edit_level", opened.append)
    cli("pack", "yard.json", "-o", "kept.fivefold")
    for _ in range(2):
        assert "Editing a copy" in cli("edit", source)[1]
    assert opened == [each.path for each in levels_in(library.levels_folder())] * 2
    assert start_of(load_level(opened[0]), 1) == start_of(load_level(source), 1)
    assert "Name one of its levels" in cli("edit", "kept.fivefold")[2]


def test_a_picture_with_no_shape_is_refused(cli):
    Image.new("RGB", (50, 50), "white").save("blank.png")
    Path("text.png").write_text("hello", encoding="utf-8")
    assert "shows no shape" in cli("import", "blank.png", "-o", "a.json")[2]
    assert "not a PNG" in cli("import", "text.png", "-o", "a.json")[2]
    assert "No such file" in cli("import", "gone.png", "-o", "a.json")[2]
