"""The editor without its window: the model, drafts, and the tools."""

import json
import random

import pytest
from PIL import Image

from game.arena.layers import FloorLayer, MapLayer
from game.arena.things import ArenaArranger, things
from game.editor import clipboard, grid
from game.editor.model import EditorModel
from game.editor.painting import Painter
from game.level import ConflictError

BLANK = ["....", "....", "...."]
EMPTY = {"mode": "zomzom", "map": BLANK, "stages": []}


@pytest.fixture
def edit(tmp_path):
    def opened(name="level.json", **keys):
        (file := tmp_path / name).write_text(json.dumps(EMPTY | keys, indent=2))
        return EditorModel.open(file)

    return opened


def drag(tool, *cells, brush="wall"):
    stroke = tool(cells[0], brush)
    for cell in cells:
        stroke(cell)


@pytest.mark.parametrize(
    ("tool", "cells", "picture"),
    [
        ("pencil", [(0, 0), (3, 0), (3, 9)], "#### ...# ...#"),
        ("line", [(0, 0), (3, 0), (2, 2)], "#... .#.. ..#."),
        ("box", [(1, 1), (0, 0), (9, 9)], ".... .### .###"),
        ("frame", [(0, 0), (3, 2)], "#### #..# ####"),
        ("fill", [(1, 1)], "#### #### ####"),
    ],
)
def test_each_tool_paints_its_shape(edit, tool, cells, picture):
    model = edit()
    drag(getattr(Painter(MapLayer(model)), tool), *cells)
    assert model.get(("map",)) == picture.split()


def test_fill_agrees_with_a_search_cell_by_cell():
    rng = random.Random(1)
    for _ in range(100):
        rows = ["".join(rng.choices("#..", k=9)) for _ in range(7)]
        region = [(4, 3)]
        for x, y in region:
            for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                inside = grid.bounds(rows).contains(*near)
                if inside and near not in region and rows[near[1]][near[0]] == rows[3][4]:
                    region.append(near)
        assert grid.flooded(rows, (4, 3), "x") == grid.painted(rows, region, "x")


def test_brushes_join_the_legends_and_there_is_one_start(edit):
    model = edit(map=["@...", "....", "...."], legend={"c": "barrel"})
    drag(Painter(MapLayer(model)).pencil, (1, 1), brush="crate")
    drag(Painter(MapLayer(model)).pencil, (2, 2), (3, 2), brush="player")
    drag(Painter(FloorLayer(MapLayer(model))).line, (0, 0), (3, 0), brush="floor_sand")
    model.check()
    assert model.faults == ()
    assert list(model.level.map_cells()) == [(1, 1, "crate"), (3, 2, "player")]
    assert (model.level.floor, model.level.floor_legend) == (("ssss", "....", "...."), {"s": "floor_sand"})


def test_a_moved_selection_uncovers_what_it_passed_over(edit):
    painter = Painter(MapLayer(model := edit(map=["@#..", "....", "...."])))
    drag(painter.select, (0, 0))
    drag(painter.select, (0, 0), (1, 0))
    drag(painter.select, (1, 0), (2, 1))
    assert model.get(("map",)) == [".#..", "..@.", "...."]


def test_cells_pasted_in_another_level_bring_their_prefabs(edit):
    prefabs = {"gate": {"extends": "door_post"}, "door_post": {"extends": "wall"}}
    source = Painter(MapLayer(edit(map=["g#"], legend={"g": "gate"}, prefabs=prefabs)))
    source.select_all()
    text = clipboard.clipboard_text(source.layer.model, source.copy())
    model = edit("other.json", legend={"g": "generator"})
    clipboard.paste(model, text, lambda copied: Painter(MapLayer(model)).paste(copied, (1, 1)))
    model.check()
    assert (model.faults, list(model.level.map_cells())) == ((), [(1, 1, "gate"), (2, 1, "wall")])


@pytest.mark.parametrize("text", ["", "hello", "[]", '{"fivefold": 1, "prefabs": {"a": {}}, "copied": {}}'])
def test_other_text_on_the_clipboard_changes_nothing(edit, text):
    model = edit()
    with pytest.raises(ValueError, match="holds nothing"):
        clipboard.paste(model, text, lambda copied: Painter(MapLayer(model)).paste(copied, (0, 0)))
    assert not model.document.modified


def test_things_and_areas_are_placed_moved_stretched_and_copied(edit):
    model = edit(stages=[{"spawn": [{"prefab": "walker", "position": [25, 20]}]}])
    tools = ArenaArranger(model, lambda: (8, 8))
    drag(tools.place, (3, 0), brush="crate")
    drag(tools.area, (0, 1), (1, 2))
    drag(tools.select, (1, 2), (2, 2))
    drag(tools.select, (0, 0), (1, 0))
    assert [each.numbers for each in things(model)] == [(0, 1, 3, 2), (3, 0), (65, 20)]
    tools.select_all()
    tools.paste(tools.copy(), (4, 4))
    assert [each.numbers for each in tools.selection] == [(4, 5, 3, 2), (7, 4), (225, 180)]
    tools.delete()
    assert len(things(model)) == 3


def test_an_inherited_list_is_copied_in_before_it_is_edited(edit, tmp_path):
    edit("base.json", seed=3)
    (file := tmp_path / "child.json").write_text('{"extends": "base.json"}')
    model = EditorModel.open(file)
    model.set(("map", 1), ".##.")
    model.remove(("seed",))
    assert model.document.data == {"extends": "base.json", "map": ["....", ".##.", "...."], "seed": None}
    model.reset(("seed",))
    assert model.get(("seed",)) == model.inherited(("seed",)) == 3


def test_a_level_that_opens_with_a_fault_still_has_its_prefabs(edit):
    model = edit(map=["?"], prefabs={"gate": {"extends": "wall"}})
    assert model.level is None
    assert {"gate", "walker"} <= set(MapLayer(model).brushes())


def test_a_faulty_level_keeps_its_last_good_one_and_can_be_saved(edit):
    model = edit()
    model.set(("map", 2), ".?..")
    model.save()
    assert [fault.path for fault in model.faults] == [("map", 2, 1)]
    assert model.level.map == tuple(BLANK)
    assert ".?.." in model.document.path.read_text()


@pytest.mark.parametrize(("outside", "conflict"), [('"seed": 2', False), ('"title": "Theirs"', True)])
def test_a_draft_comes_back_and_respects_what_became_of_the_file(edit, outside, conflict):
    model = edit(title="Old", description="", seed=1)
    model.set(("title",), "Mine")
    model.keep_draft()
    file = model.document.path
    file.write_text(file.read_text().replace('"title": "Old"' if conflict else '"seed": 1', outside))
    again = EditorModel.open(file)
    assert (again.get(("title",)), again.conflict) == ("Mine", conflict)
    if conflict:
        with pytest.raises(ConflictError):
            again.save()
    else:
        again.save()
        assert not EditorModel.open(file).recovered
    assert outside in file.read_text()


def test_a_pasted_prefab_still_finds_its_image(edit, tmp_path):
    Image.new("RGBA", (4, 4)).save(tmp_path / "gate.png")
    prefabs = {"gate": {"extends": "wall", "sprite": "gate.png"}}
    source = Painter(MapLayer(edit(map=["g"], legend={"g": "gate"}, prefabs=prefabs)))
    source.select_all()
    text = clipboard.clipboard_text(source.layer.model, source.copy())
    (tmp_path / "other").mkdir()
    model = edit("other/level.json")
    clipboard.paste(model, text, lambda copied: Painter(MapLayer(model)).paste(copied, (1, 1)))
    model.check()
    assert (model.faults, model.get(("prefabs", "gate", "sprite"))) == ((), "../gate.png")
