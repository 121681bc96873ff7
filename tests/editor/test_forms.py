"""What the editor's forms read and write, with no window."""

import json

import pytest

from components import Health
from game import load_level
from game.editor.forms import members, offers
from game.editor.forms.level_slots import LevelSlot
from game.editor.forms.pages import Page, accepted, description, fallback
from game.editor.model import EditorModel
from game.level import Document
from game.level.catalogue import built_in_ids, built_in_path
from game.level.forms.scalars import Text

YARD = """{
  "mode": "zomzom",
  "areas": { "gate": [0, 0, 80, 80] }, // by the road
  "prefabs": {
    "giant": { "extends": "walker", "health": 120 }, // slow
    "titan": { "extends": "giant" }
  },
  "stages": [
    { "spawn": [{ "prefab": "giant", "area": "gate" }] /* first */ },
    { "title": "Two" }
  ],
  "triggers": [{ "when": { "enter": "gate" }, "do": [{ "remove": "giant" }] }]
}
"""
GIANT = ("prefabs", "giant")


@pytest.fixture
def level(tmp_path):
    class Level:
        def open(self, text):
            self.model = EditorModel(
                Document(tmp_path / "a.json", text if isinstance(text, str) else json.dumps(text))
            )
            return self

        def __call__(self, *path):
            slot = LevelSlot(self.model).find(path)
            assert slot.path == path
            return slot

        @property
        def text(self):
            return self.model.document.text

        def sound(self):
            self.model.check()
            assert not self.model.errors
            return self.model.level

    return Level().open(YARD)


def test_a_field_knows_its_description_its_range_and_what_it_inherits(level):
    health = level(*GIANT, "health", "current")
    assert (health.value, description(health)) == (120, "Health at the start.")
    assert "above 0" in accepted(health)
    assert fallback(health) == "From walker: 30"
    assert fallback(level("prefabs", "titan", "health", "current")) == "From giant: 120"


def test_a_short_form_stays_short_until_it_cannot(level):
    level(*GIANT, "health", "current").set(90)
    assert level.text == YARD.replace("120", "90")
    level(*GIANT, "health", "maximum").set(200)
    assert level.text == YARD.replace("120", '{ "current": 90, "maximum": 200 }')
    for field in ("maximum", "current"):
        level(*GIANT, "health", field).reset()
    assert level.text == YARD.replace(', "health": 120', "")


def test_what_is_inside_a_short_form_is_edited_in_place(level):
    text = YARD.replace("120", '{ "between": [5, 9] }, "drops": [{ "prefab": "gem" }], "velocity": [1, 2]')
    level.open(text)(*GIANT, "health", "current", "between", 1).set(8)
    level(*GIANT, "drops", "items", 0, "count").set(2)
    level(*GIANT, "velocity", "y").set(3)
    assert level.text == text.replace("9]", "8]").replace('"gem"', '"gem", "count": 2').replace("2]", "3]")


def test_only_the_changed_field_of_an_inherited_component_is_written(level):
    level("stages", 0, "spawn", 0, "touch", "push").set(5)
    assert level.text == YARD.replace('"area": "gate"', '"area": "gate", "touch": { "push": 5 }')
    level("stages", 0, "spawn", 0, "touch", "push").reset()
    assert level.text == YARD


def test_an_inherited_component_is_taken_away_with_null_and_can_come_back(level):
    level(*GIANT, "bounty").remove()
    assert '"bounty": null' in level.text
    assert "Bounty" not in {kind.__name__ for kind in level.sound().prefabs["giant"].parts}
    level(*GIANT, "bounty").reset()
    assert level.text == YARD


def test_an_inherited_list_is_copied_and_an_inherited_object_merges(level, tmp_path):
    (tmp_path / "base.json").write_text(YARD)
    level.open({"extends": "base.json"})
    level("stages", 1, "title").set("Last")
    level(*GIANT, "health", "current").set(7)
    own = level.model.document.data
    assert own["stages"] == [{"spawn": [{"prefab": "giant", "area": "gate"}]}, {"title": "Last"}]
    assert own["prefabs"] == {"giant": {"health": 7}}
    level.sound()
    level("stages").reset()
    level(*GIANT, "health", "current").reset()
    assert level.model.document.data == {"extends": "base.json"}


def test_a_named_rule_set_is_extended_when_one_of_its_keys_changes(level):
    level.open({"mode": "blocks", "rules": "modern"})
    level("rules", "pieces", "T", "color").set("pink")
    assert level.model.document.data["rules"] == {"extends": "modern", "pieces": {"T": {"color": "pink"}}}
    assert level.sound().rules.previews == level("rules", "previews").value == 5


def test_a_default_that_is_replaced_whole_is_written_out_before_it_is_changed(level):
    level.open({"mode": "battle"})
    level("armies", 1, "strategy", "wait").set(3)
    assert [army.strategy.wait for army in level.sound().armies] == [0, 3]


@pytest.mark.parametrize(("path", "name"), [(GIANT, "ogre"), (("areas", "gate"), "門")])
def test_a_rename_reaches_all_that_uses_the_name(level, path, name):
    members.rename(level(*path), name)
    assert level.text == YARD.replace(f'"{path[-1]}"', f'"{name}"')
    level.sound()


@pytest.mark.parametrize("name", ["Titan", "walker", "", "// note"])
def test_a_name_that_is_taken_or_cannot_be_is_refused(level, name):
    with pytest.raises(ValueError, match=r"already|cannot"):
        members.rename(level(*GIANT), name)
    assert level.text == YARD


def test_the_first_change_to_a_newer_built_in_prefab_extends_its_own_name(level):
    usual = level.open({"mode": "zomzom"}).sound().prefabs["door"].parts
    members.add_named(level("prefabs"), "door")
    level("prefabs", "door", "health").write(50)
    assert level.model.document.data["prefabs"] == {"door": {"extends": "door", "health": 50}}
    assert level.sound().prefabs["door"].parts.keys() == usual.keys() | {Health}
    assert fallback(level("prefabs", "door", "sprite")).startswith("From the usual door")


def test_a_prefab_that_replaces_a_newer_built_in_one_inherits_nothing_from_it(level):
    level.open({"mode": "zomzom", "prefabs": {"door": {"shape": {"radius": 9}}}})
    assert level("prefabs", "door").steps() == ["extends", "shape"]
    level("prefabs", "door", "health").write(50)
    members.rename(level("prefabs", "door"), "hatch")
    assert level.model.document.data["prefabs"] == {"hatch": {"shape": {"radius": 9}, "health": 50}}


def test_an_item_moves_with_its_comments(level):
    level("stages").swap(0, 1)
    assert (
        '{ "title": "Two" },\n    { "spawn": [{ "prefab": "giant", "area": "gate" }] /* first */ }\n'
        in level.text
    )


def test_the_names_in_use_are_offered(level):
    assert offers.names(level(), Text(refers="area")) == ["gate"]
    assert offers.names(level(), Text(refers="prefab"))[:2] == ["giant", "titan"]


@pytest.mark.parametrize(
    ("old", "new", "path"),
    [
        ("120", '9, "drops": [{ "prefab": "x" }]', (*GIANT, "drops", "items", 0, "prefab")),
        ("120", "-1", (*GIANT, "health", "current")),
        ('"health"', '"helth"', (*GIANT, "helth")),
        ('"Two"', "2", ("stages", 1, "title")),
        ('"enter": "gate"', '"enter": "gat"', ("triggers", 0, "when", "enter")),
        (
            '"areas"',
            '"options": { "a": { "b": {}, "c": { "seed": 0.5 } } }, "areas"',
            ("options", "a", "c", "seed"),
        ),
    ],
)
def test_a_fault_is_on_its_field_and_on_the_link_that_leads_there(level, old, new, path):
    faults = level.open(YARD.replace(old, new)).model.errors
    assert [row.slot.path for row in Page(level(), path, faults).rows if row.faults] == [path]
    assert [row.slot.path for row in Page(level(), (), faults).rows if row.faults_inside] == [path[:1]]


@pytest.mark.parametrize("level_id", built_in_ids()[::6])
def test_the_forms_of_a_shipped_level_know_all_its_keys_and_change_nothing_unasked(level_id):
    model = EditorModel(Document.open(built_in_path(level_id)))
    slots = list(LevelSlot(model).walk())
    assert [slot.path for slot in slots if slot.key is None] == []
    for slot in [slot for slot in slots if not isinstance(slot.value, dict | list | None)][:40]:
        if slot.key and not slot.keys:
            slot.set(slot.value)
    assert model.document.text == model.document.saved_text
    assert model.level == load_level(level_id)
