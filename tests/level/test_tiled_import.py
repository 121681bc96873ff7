"""`import` turns a Tiled map into a level that plays, and says what it left out."""

import json
from importlib.util import find_spec
from pathlib import Path

import pytest

from components.core.body import Position
from game import load_level

ARCADE_MAPS = Path(find_spec("arcade").origin).parent / "resources/assets/tiled_maps"
FLIPPED = 0x80000000

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" tiledversion="1.10.2" orientation="{orientation}" renderorder="right-down" width="{width}"
     height="4" tilewidth="64" tileheight="64" infinite="{infinite}" nextlayerid="9" nextobjectid="99">
 <properties><property name="title" value="Yard"/>
  <property name="goal.kills" type="int" value="3"/></properties>
 <tileset firstgid="1" name="set" tilewidth="64" tileheight="64" tilecount="4" columns="4">
  <image source="set.png" width="256" height="64"/>
  <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
  <tile id="2" type="weapon"/>
 </tileset>
 <layer id="1" name="Ground" width="5" height="4"><data encoding="csv">{tiles}</data></layer>
 <group id="2" name="Cast" offsetx="10" offsety="0">
  <objectgroup id="3" name="Things">{objects}</objectgroup></group>
</map>"""
TILES = f"2,2,{2 + FLIPPED},2,2,\n1,1,1,1,2,\n1,1,1,3,1,\n1,1,1,1,1"


@pytest.fixture
def imported(cli, desk):
    def run(*options, objects="", tiles=TILES, orientation="orthogonal", width=5, infinite=0):
        shape = {"orientation": orientation, "width": width, "infinite": infinite}
        desk.write("maps/yard.tmx", TMX.format(objects=objects, tiles=tiles, **shape))
        status, report, errors = cli("import", "maps/yard.tmx", "-o", "yard.json", *options)
        return json.loads(Path("yard.json").read_bytes()) if status == 0 else None, report + errors

    return run


def test_solid_tiles_become_walls_that_stop_the_player(imported, play):
    level, report = imported(objects='<object id="1" name="Player" x="86" y="160"><point/></object>')
    assert level["map"] == ["#####", "....#", ".....", "....."]
    assert (level["title"], level["goal"]) == ("Yard", {"kills": 3})
    assert level["stages"] == [{"spawn": [{"prefab": "weapon", "position": [224, 160]}]}]
    assert 'Left out 13 tiles of the layer "Ground": not solid.' in report
    game = play(load_level("yard.json"))
    game.press("up")
    game.step(60)
    assert game.state()["player"]["x"] == 96
    assert 64 < game.state()["player"]["y"] < 96


def test_objects_become_spawns_with_their_properties(imported, desk):
    level, report = imported(
        objects="""
        <object id="1" class="Seek Zom" name="Bob" x="20" y="100" width="20" height="40"><properties>
          <property name="health" value="90"/><property name="speed" type="float" value="40"/>
          <property name="sprite.color" type="color" value="#ff102030"/>
          <property name="mood" value="grim"/><property name="bounty" value="lots"/></properties></object>
        <object id="2" name="s_zom" x="0" y="128" width="100" height="100">
          <properties><property name="count" type="int" value="3"/></properties></object>
        <object id="3" gid="3" x="100" y="200" width="64" height="64"/>
        <object id="4" class="wall" x="200" y="200" width="40" height="10" rotation="90"/>
        <object id="5" class="s_zomm" x="1" y="100"/><object id="6" class="s_zom" x="900" y="100"/>"""
    )
    bob = {"health": 90, "chase": {"speed": 40}, "sprite": {"color": "#102030"}}
    assert level["stages"][0]["spawn"][1:] == [
        {"prefab": "seek_zom", "position": [40, 120], **bob},
        {"prefab": "s_zom", "area": [10, 128, 100, 100], "count": 3},
        {"prefab": "weapon", "position": [142, 168]},
    ]
    assert level["fixtures"] == [
        {"prefab": "wall", "position": [205, 220], "shape": {"width": 10, "height": 40}}
    ]
    for left_out in ('"mood"', '"bounty"', 'Did you mean "s_zom"?', 'Left out a "s_zom".'):
        assert left_out in report


def test_the_walls_layer_and_the_scale_can_be_chosen(imported):
    level, _ = imported("--solid", "ground", "--cell-size", "40", tiles="1,0,0,0,0,\n" * 3 + "0,0,0,0,3")
    assert (level["map"][0], level["cell_size"]) == ("#....", 40)
    assert load_level("yard.json").stages[0].spawn[0].recipe.parts[Position] == {"x": 180, "y": 140}


def test_an_infinite_map_is_cut_to_what_it_holds(imported):
    chunk = '<chunk x="-16" y="-16" width="4" height="3">0,2,2,2,\n0,1,1,1,\n0,1,1,2</chunk>'
    assert imported(tiles=chunk, infinite=1)[0]["map"] == ["###", "...", "..#"]


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"orientation": "isometric"}, "This map is isometric"),
        ({"width": 1001}, "The grid limit is 1,000 by 1,000"),
        ({"objects": "<object"}, "yard.tmx:16:"),
        ({"tiles": "x"}, "cannot be read"),
        ({"objects": '<object id="1" template="gone.tx" x="1" y="1"/>'}, "gone.tx, which cannot be read"),
    ],
)
def test_a_map_that_cannot_be_imported_says_why_and_writes_nothing(imported, change, says):
    assert says in imported(**change)[1]
    assert not Path("yard.json").exists()


def test_import_replaces_a_file_only_when_told_to(imported, desk):
    mine = desk.write("yard.json", "my work")
    assert "already exists" in imported()[1]
    assert mine.read_bytes() == b"my work"
    assert imported("--force")[0]["title"] == "Yard"


@pytest.mark.parametrize("path", sorted(ARCADE_MAPS.glob("*.json")), ids=lambda path: path.stem)
def test_each_map_that_arcade_installs_imports_and_plays(cli, desk, play, path):
    source = json.loads(path.read_bytes())
    status, _, errors = cli("import", path, "-o", "level.json")
    if "layers" not in source:
        assert (status, "This is a tileset" in errors) == (1, True)
        return
    game = play(load_level("level.json"))
    game.step(5)
    assert (game.level.map_size, game.tick) == ((source["width"], source["height"]), 5)
    for layer in source["layers"]:
        if layer["name"] == "Platforms" and isinstance(layer["data"], list):
            assert [cell == "#" for cell in "".join(game.level.map)] == [gid > 0 for gid in layer["data"]]


def test_a_fumen_string_becomes_a_blocks_level(cli, desk):
    assert cli("import", "v115@bhI8KeAgH", "-o", "row.json")[0] == 0
    assert load_level("row.json").board == ("XXXXXXXXX.",)


def test_a_source_that_is_nothing_known_is_refused(cli, desk):
    status, _, errors = cli("import", "yard.tmx", "-o", "yard.json")
    assert (status, "neither a file nor a fumen string" in errors) == (1, True)


@pytest.mark.parametrize(
    ("value", "options", "size"), [(40, (), 40), (40, ("--cell-size", "50"), 50), (0, (), None)]
)
def test_a_map_can_keep_its_own_cell_size(cli, desk, value, options, size):
    own = f'<properties><property name="cell_size" type="int" value="{value}"/>'
    text = TMX.format(objects="", tiles=TILES, orientation="orthogonal", width=5, infinite=0)
    desk.write("yard.tmx", text.replace("<properties>", own, 1))
    status, _, errors = cli("import", "yard.tmx", "-o", "yard.json", *options)
    if size:
        assert load_level("yard.json").cell_size == size
    else:
        assert (status, "from 1 to 1000" in errors) == (1, True)
