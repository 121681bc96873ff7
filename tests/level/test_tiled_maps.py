"""Tiled's many ways to save a map give the same level, with its art, areas and the designer's own rules."""

import base64
import gzip
import json
import random
import re
import struct
import zlib
from io import BytesIO
from pathlib import Path

import pytest
import zstandard
from PIL import Image

from components.arena.roles import Kind
from game import load_level
from game.level import LevelError
from game.mode import ImportRequest
from game.modes.zomzom.tiled import IMPORTER

MAPS = Path(__file__).with_name("tiled_maps")
RING = ["########", *["#......#"] * 4, "########"]
OPEN = ["........"] * 6
BRUTE = {"prefab": "brute", "position": [176, 112]}
RED, BLUE, GREEN, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 255, 0, 255), (0, 0, 0, 0)


def wall(x, y, width, height):
    return {"prefab": "wall", "position": [x, y], "shape": {"width": width, "height": height}}


def convert(path, **options):
    return IMPORTER.convert(ImportRequest(source=str(path), folder=Path.cwd(), **options))


SAVED = {
    "older-tiled.tmx": {},
    "infinite-empty-layer.tmx": {"player": [192, 128]},
    "unset-colour.tmx": {"spawn": [{"prefab": "walker", "position": [160, 96]}]},
    "empty-image-layer.tmx": {"note": '"Sketch"'},
    "flat-object.tmx": {"note": 'Left out "note"'},
    "xml-tiles.tmx": {},
    "zstd.tmj": {},
    "template-other-format.tmj": {"spawn": [BRUTE]},
    "template-in-group.tmx": {"spawn": [BRUTE]},
    "template-own-tile.tmx": {"spawn": [BRUTE]},
    "template-override.tmj": {"map": OPEN, "fixtures": [wall(144, 96, 32, 128)]},
    "pickup-in-obstacles.tmx": {
        "map": OPEN,
        "fixtures": [wall(144, 48, 32, 96), wall(208, 144, 32, 32)],
        "note": 'Took "potion" in the layer "Obstacles" as a wall',
    },
    "no-collision-layer.tmx": {},
    "empty-shape-list.tmx": {},
    "large-tile.tmx": {"map": [OPEN[0], *["...###.."] * 3, *OPEN[:2]]},
    "class-property.tmx": {"spawn": [{"prefab": "seek_zom", "position": [160, 96], "chase": {"speed": 40}}]},
    "shaped-tile-object.tmx": {"map": OPEN, "fixtures": [wall(144, 112, 32, 32)]},
    "wall-over-edge.tmx": {"map": OPEN, "fixtures": [wall(8, 96, 16, 192)]},
    "box-polygon.tmx": {"map": OPEN, "fixtures": [wall(144, 96, 32, 128)]},
    "hidden-start.tmx": {"note": "the hidden"},
    "spawn-class.tmx": {"spawn": [{"prefab": "seek_zom", "position": [192, 128]}]},
}


@pytest.mark.parametrize("name", SAVED)
def test_a_map_as_tiled_saves_it(name):
    wanted = {"map": RING, "player": [64, 64], "spawn": [], "fixtures": [], "note": ""} | SAVED[name]
    imported = convert(MAPS / name)
    level = imported.data
    assert wanted.pop("note") in " ".join(imported.notes)
    found = {"player": level["player"]["position"], "spawn": level["stages"][0]["spawn"]}
    assert found | {"map": level["map"], "fixtures": level["fixtures"]} == wanted


@pytest.fixture
def draw(desk):
    """Saves a map of 8 by 6. Tile 1 is red with a blue top right corner, and tile 2 is green."""
    image = Image.new("RGBA", (64, 32), GREEN)
    image.paste(RED, (0, 0, 32, 32))
    image.paste(BLUE, (24, 0, 32, 8))
    image.save("set.png")

    def save(layers="", objects="", tiles="", image=""):
        return desk.write(
            "crypt.tmx",
            f"""<map orientation="orthogonal" width="8" height="6" tilewidth="32" tileheight="32">
            <tileset firstgid="1" name="set" tilewidth="32" tileheight="32">
            <image source="set.png" {image}/>{tiles}</tileset>{layers}
            <objectgroup name="Things">{objects}<object name="player" x="48" y="48"/></objectgroup></map>""",
        )

    return save


def layer(name, gids, more=""):
    cells = ",".join(map(str, [*gids, *[0] * 48][:48]))
    return f'<layer name="{name}" {more}><data encoding="csv">{cells}</data></layer>'


def pixel(imported, x, y):
    level = imported.data
    if (mark := level["floor"][y // 32][x // 32]) == ".":
        return CLEAR
    sprite = level["prefabs"][level["floor_legend"][mark]]["sprite"]
    with Image.open(BytesIO(imported.files[sprite["image"]])) as sheet:
        return sheet.getpixel((sprite["region"][0] + x % 32, sprite["region"][1] + y % 32))


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("suffix", ["tmx", "tmj"])
@pytest.mark.parametrize(
    ("compression", "pack"),
    [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstandard.compress)],
)
def test_every_layer_format_gives_the_same_walls(desk, compression, pack, suffix, chunked):
    gids = [0xE0000001 * (mark == "#") for mark in "".join(RING)]
    data = base64.b64encode(pack(struct.pack("<48I", *gids))).decode()
    head = {"orientation": "orthogonal", "width": 8, "height": 6, "tilewidth": 32, "tileheight": 32}
    head["infinite"] = int(chunked)
    if suffix == "tmj":
        chunk = {"x": -8, "y": 16, "width": 8, "height": 6, "data": data}
        walls = {"name": "Walls", "encoding": "base64", "compression": compression}
        text = json.dumps(head | {"layers": [walls | ({"chunks": [chunk]} if chunked else {"data": data})]})
    else:
        data = f'<chunk x="-8" y="16" width="8" height="6">\n {data}\n</chunk>' if chunked else data
        text = f"""<map {" ".join(f'{key}="{value}"' for key, value in head.items())}><layer name="Walls">
            <data encoding="base64" compression="{compression}">{data}</data></layer></map>"""
    assert convert(desk.write(f"map.{suffix}", text)).data["map"] == RING


def test_json_from_before_tiled_1_2(desk):
    tileset = {"firstgid": 1, "tileproperties": {"0": {"solid": "true"}}, "tiles": {"1": {"type": "brute"}}}
    old = {"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 40, "tileheight": 40}
    old |= {"properties": {"title": "Old"}, "tilesets": [tileset], "layers": [{"data": [1, 0, 2]}]}
    level = convert(desk.write("old.json", json.dumps(old))).data
    assert (level["title"], level["map"]) == ("Old", ["#.."])
    assert level["stages"] == [{"spawn": [{"prefab": "brute", "position": [100, 20]}]}]


def test_a_template_brings_its_own_tileset_and_an_instance_overrides_some_members(desk, draw):
    def sprite(member):
        members = f"<properties>{member}</properties>"
        return f'<properties><property name="sprite" type="class">{members}</property></properties>'

    desk.write("cast/cast.tsx", (MAPS / "cast.tsx").read_text("utf-8"))
    scale, color = (
        '<property name="scale" value="2"/>',
        '<property name="color" type="color" value="#ff102030"/>',
    )
    desk.write(
        "cast/big.tx",
        f"""<template><tileset firstgid="1" source="cast.tsx"/>
        <object gid="1">{sprite(scale)}</object></template>""",
    )
    level = convert(
        draw(objects=f'<object template="cast/big.tx" x="160" y="128">{sprite(color)}</object>')
    ).data
    assert level["stages"][0]["spawn"] == [BRUTE | {"sprite": {"scale": 2, "color": "#102030"}}]


@pytest.mark.parametrize("name", ["NoCollision", "no_collision", "Non-solid", "nocollide", "Collision off"])
def test_a_layer_that_says_it_is_open_is_open_in_a_solid_group(draw, name):
    group = f'<group name="Walls">{layer(name, [1] * 48)}{layer("Stone", [1])}</group>'
    assert "".join(convert(draw(group)).data["map"]).count("#") == 1


def test_a_polygon_with_upright_sides_is_filled_with_boxes(draw):
    corner = '<object class="wall" x="96" y="32"><polygon points="0,0 64,0 64,32 32,32 32,96 0,96"/></object>'
    assert convert(draw(objects=corner)).data["fixtures"] == [wall(128, 48, 64, 32), wall(112, 96, 32, 64)]


def test_collision_shapes_are_flipped_and_stretched_with_their_object(draw):
    post = '<tile id="0"><objectgroup><object width="8" height="32"/></objectgroup></tile>'
    flipped = f'<object gid="{0x80000001}" x="128" y="128" width="64" height="64"/>'
    level = convert(draw(objects=flipped, tiles=post)).data
    assert level["fixtures"] == [wall(184, 96, 16, 64) | {"prefab": "painted_wall"}]


def holding(name, value):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


@pytest.mark.parametrize(
    ("parts", "note"),
    [
        ({"layers": layer("Walls", [1]), "tiles": '<tile id="0" type="potion"/>'}, 'tile "potion"'),
        ({"layers": layer("Wall decor", [1])}, 'Took the layer "Wall decor" as walls'),
        ({"layers": layer("Walls", [1], 'offsetx="5"')}, "moved to the nearest cells"),
        ({"layers": layer("Sky", [1], 'parallaxx="2"')}, "parallax"),
        ({"layers": layer("Sky", [9])}, "outside the image"),
        ({"objects": '<object name="wall_torch" width="9" height="9"/>'}, 'Took "wall_torch"'),
        ({"objects": '<object class="wall"><polygon points="0,0 9,0 0,9"/></object>'}, "not an upright box"),
        ({"objects": '<object class="wall" x="-20" width="9" height="9"/>'}, "outside the map"),
        ({"objects": f'<object class="brute">{holding("solid", "true")}</object>'}, "its prefab decides"),
        ({"objects": f'<object class="brute">{holding("mood", "grim")}</object>' * 150}, "(150 times)"),
        ({"objects": '<object name="hall" width="9" height="9"/>' * 2}, 'second area called "hall"'),
        ({"objects": f'<object name="{"n" * 101}" width="9" height="9"/>'}, "Left out the area"),
    ],
)
def test_what_is_guessed_or_left_out_gets_a_note(draw, parts, note):
    assert note in " ".join(convert(draw(**parts)).notes)


def test_the_surest_start_wins(draw):
    imported = convert(draw(objects='<object class="spawn" name="dragon" x="200" y="100"/>'))
    assert imported.data["player"] == {"position": [48, 48]}
    assert 'Left out "dragon"' in " ".join(imported.notes)


@pytest.mark.parametrize(
    ("flips", "corner"),
    [(0, (28, 4)), (4, (4, 4)), (2, (28, 28)), (6, (4, 28)), (1, (4, 28)), (5, (28, 28)), (3, (4, 4))],
)
def test_a_tile_is_painted_with_its_flips(draw, flips, corner):
    imported = convert(draw(layer("Ground", [flips << 29 | 1])))
    assert (pixel(imported, *corner), pixel(imported, 16, 16)) == (BLUE, RED)


def test_layers_are_painted_in_order_with_offset_opacity_and_colour_key(draw):
    layers = (
        layer("A", [2, 2]) + layer("B", [1], 'offsetx="16" opacity="0.5"') + layer("C", [1], 'visible="0"')
    )
    imported = convert(
        draw(layers, '<object gid="1" x="64" y="96" width="64" height="64"/>', image='trans="0000ff"')
    )
    assert [pixel(imported, x, 4) for x in (8, 24, 44, 70)] == [GREEN, (128, 127, 0, 255), GREEN, CLEAR]
    assert pixel(imported, 120, 90) == RED


def test_painted_walls_stop_the_player_and_lava_under_the_art_hurts(cli, draw, play):
    draw(layer("Lava", [2] * 48) + layer("Walls", [1] * 8))
    assert cli("import", "crypt.tmx", "-o", "out/crypt.json")[0] == 0
    assert Path("out/crypt.art.png").is_file()
    game = play(load_level("out/crypt.json"))
    health = game.state()["player"]["health"]
    game.press("up")
    game.step(30)
    assert game.state()["player"]["y"] > 32
    assert game.state()["player"]["health"] < health


def test_a_painted_wall_does_not_hide_its_art(draw):
    imported = convert(draw(layer("Walls", [1])))
    sprite = imported.data["prefabs"][imported.data["legend"]["#"]]["sprite"]
    x, y, width, height = sprite["region"]
    with Image.open(BytesIO(imported.files[sprite["image"]])) as sheet:
        assert sheet.crop((x, y, x + width, y + height)).getbbox() is None
    assert (sprite["order"], pixel(imported, 16, 16)) == (-1, RED)


def test_named_rectangles_are_areas_and_a_door_is_as_wide_as_drawn(draw):
    objects = """<object id="7" name="vault" x="192" y="-8" width="100" height="72"/>
        <object name="exit" class="area" x="0" y="96" width="32" height="32"/>
        <object class="door" x="128" y="0" width="32" height="64"/>
        <object class="teleporter" x="80" y="80"><properties>
          <property name="teleporter" type="object" value="7"/></properties></object>"""
    level = convert(draw(objects=objects), cell_size=64).data
    assert level["areas"] == {"vault": [384, 0, 128, 128], "exit": [0, 192, 64, 64]}
    assert level["stages"][0]["spawn"] == [
        wall(288, 64, 64, 128) | {"prefab": "door"},
        {"prefab": "teleporter", "position": [160, 160], "teleporter": "vault"},
    ]


RULES = re.search(r"```json\n(.*?)```", (MAPS.parents[2] / "docs/tiled.md").read_text("utf-8"), re.DOTALL)[1]
CAST = '<object name="vault" x="0" y="0" width="256" height="96"/><object class="Ghoul" x="200" y="150"/>'


@pytest.mark.parametrize("by_property", [False, True])
def test_importing_again_keeps_the_designers_prefabs_and_triggers(cli, desk, draw, play, by_property):
    desk.write("rules.json", RULES)
    extends = '<properties><property name="extends" type="file" value="rules.json"/></properties>'
    options = () if by_property else ("--extends", "rules.json")
    for walls in (1, 2):
        draw(extends * by_property + layer("Walls", [1] * walls), CAST)
        assert cli("import", "crypt.tmx", "-o", "out/crypt.json", "--force", *options)[0] == 0
        game = play(load_level("out/crypt.json"))
        game.step(3)
        assert (game.level.title, game.level.map[0].count("#")) == ("The crypt", walls)
        assert [kind.prefab for _, (kind,) in game.world.query(Kind)].count("ghoul") == 5
    assert not list(Path("out").glob("*.bak"))
    assert cli("check", ".")[0] == 0


def test_the_stages_and_fixtures_of_the_extended_level_are_kept(desk, draw):
    base = {"stages": [{"spawn": [{"prefab": "runner"}]}], "fixtures": [{"prefab": "barrel"}], "size": [9, 9]}
    desk.write("rules.json", json.dumps({"mode": "zomzom"} | base))
    level = load_level(
        convert(draw(objects='<object class="brute" x="176" y="112"/>'), extends="rules.json").data
    )
    assert [each.prefab for each in (*level.fixtures, *level.stages[0].spawn)] == [
        "brute",
        "barrel",
        "runner",
    ]
    assert level.arena.width == 256


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (("-o", "a.json", "--extends", "rules.json"), "rules.json:"),
        (("-o", "a.json", "--extends", "gone.json"), "no file or built-in level gone.json"),
        (("-o", "a.json", "--extends", "blocks/classic"), "cannot extend"),
        (("-o", "plain.json", "--extends", "plain.json", "--force"), "Write it to another file"),
    ],
)
def test_a_level_that_cannot_be_extended_says_why_and_nothing_is_written(cli, desk, draw, options, says):
    desk.write("rules.json", RULES.replace('"count": 4', '"count": "four"'))
    plain = desk.write("plain.json", '{"mode": "zomzom"}')
    status, _, errors = cli("import", draw(layer("Walls", [1])), *options)
    assert (status, says in errors) == (1, True)
    assert plain.read_bytes() == b'{"mode": "zomzom"}'
    assert not [*Path().glob("a.*"), *Path().glob("*.art.png")]


def test_keys_added_by_hand_are_not_lost_to_force(cli, desk, draw):
    mine = desk.write("crypt.json", RULES).read_bytes()
    assert '"triggers"' in cli("import", draw(), "-o", "crypt.json", "--force")[1]
    assert Path("crypt.json.1.bak").read_bytes() == mine


def test_a_garbled_map_is_refused_or_gives_a_sound_level(desk):
    dice, refused = random.Random(1), 0
    for path in MAPS.iterdir():
        desk.write(path.name, path.read_text("utf-8"))
    for name in [*SAVED] * 3:
        text = (MAPS / name).read_text("utf-8")
        spot = dice.choice(list(re.finditer(r'(?<==")[^"]*|(?<=: )\w+', text)))
        value = dice.choice(["", "0", "-5", "1e99", "nan", "null", "[]", "7.5", "999999"])
        try:
            level = convert(desk.write(name, text[: spot.start()] + value + text[spot.end() :])).data
        except LevelError:
            refused += 1
        else:
            load_level(level)
    assert 0 < refused < 3 * len(SAVED)


def test_the_extended_level_may_name_the_maps_areas_and_tags_but_no_others(desk, draw):
    pad = {"extends": "teleporter", "teleporter": "vault"}
    opens = {"when": {"enter": "vault"}, "do": [{"remove": "gate"}, {"set": "done"}]}
    desk.write(
        "rules.json", json.dumps({"prefabs": {"pad": pad}, "triggers": [opens], "goal": {"flag": "done"}})
    )
    things = '<object class="pad" x="9" y="9"/>'
    things += f'<object class="door" x="99" y="99">{holding("tag", "gate")}</object>'
    vault = '<object name="vault" x="128" width="64" height="64"/>'
    level = load_level(convert(draw(objects=things + vault), extends="rules.json").data)
    assert [spawn.prefab for spawn in level.stages[0].spawn] == ["pad", "door"]
    with pytest.raises(LevelError, match='"vault"'):
        convert(draw(objects=things), extends="rules.json")


@pytest.mark.parametrize(
    ("prefab", "gait"), [("walker", "chase"), ("charger", "chase"), ("spitter", "chase"), ("s_zom", "roam")]
)
def test_a_bare_speed_is_how_fast_it_moves(draw, prefab, gait):
    speed = '<properties><property name="speed" type="int" value="33"/></properties>'
    imported = convert(draw(objects=f'<object type="{prefab}" x="99" y="99">{speed}</object>'))
    assert imported.data["stages"][0]["spawn"] == [
        {"prefab": prefab, "position": [99, 99], gait: {"speed": 33}}
    ]


def test_a_tileset_that_is_built_into_tiled_needs_no_file(draw):
    automap = '<tileset firstgid="3" source=":/automap-tiles.tsx"/>'
    imported = convert(draw(automap + layer("Walls", [1]) + layer("Rules", [0, 3])))
    assert imported.data["map"] == ["#.......", *OPEN[1:]]
    assert "Left out the art of a tile that has no image file." in imported.notes


@pytest.mark.parametrize(
    ("layers", "objects", "noted"),
    [
        (layer("Walls", [0] * 9 + [1]), "", True),
        ("", '<object type="wall" x="40" y="40" width="20" height="20"/>', True),
        (layer("Walls", [1] * 9), '<object type="wall" x="60" y="40" width="20" height="20"/>', False),
    ],
)
def test_a_start_inside_a_wall_gets_a_note(draw, layers, objects, noted):
    assert ("starts inside a wall" in " ".join(convert(draw(layers, objects)).notes)) == noted


def test_a_blend_mode_gets_a_note(draw):
    imported = convert(draw(f'<group mode="multiply">{layer("Shade", [1])}</group>'))
    assert 'Left out the blend mode of the layer "Shade".' in imported.notes
