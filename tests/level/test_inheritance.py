"""`extends` for levels, rule sets and prefabs; and the resolved form that needs none of it."""

import pytest

from components.core.appearance import Sprite
from components.core.body import Health, Position, Shape, Team
from components.core.prefab import Between
from game.level import LevelError, load_resolved

ANT = {"health": 5, "team": "ants", "shape": {"radius": 3}, "sprite": {"color": "red", "scale": 2}}


def test_objects_merge_and_all_else_replaces(desk):
    base = {
        "mode": "hunt",
        "title": "Base",
        "order": 1,
        "goal": {"kills": 1},
        "map": ["..", ".."],
        "night": True,
    }
    desk.write("parts/base.json", base)
    level = desk.load('{"extends": "parts\\\\base.json", "goal": {"score": 9}, "map": ["."], "night": null}')
    assert (level.title, level.goal.kills, level.goal.score, level.map) == ("Base", 1, 9, (".",))
    assert (level.order, level.night) == (None, False)
    assert level.files == (desk.folder / "level.json", desk.folder / "parts/base.json")


def test_a_fault_in_an_inherited_file_points_into_it(desk):
    desk.write("base.json", '{"mode": "hunt",\n"goal": {"kills": 0}}')
    assert desk.fault({"extends": "base.json", "goal": {"score": 1}}).headline.startswith("base.json:2:19: ")


def test_a_missing_file_is_watched_for(desk):
    desk.write("base.json", {"mode": "hunt"})
    with pytest.raises(
        LevelError, match=r'"bsae\.json" does not exist\. Did you mean "base\.json"\?'
    ) as raised:
        desk.load({"extends": "bsae.json"})
    assert desk.folder / "bsae.json" in raised.value.files


def test_a_path_in_the_wrong_letter_case_is_a_fault_on_every_system(desk):
    desk.write("Parts/base.json", {"mode": "hunt"})
    assert 'Write "Parts/base.json"' in desk.fault({"extends": "parts/Base.json"}).message


def test_accents_in_a_path_match_in_either_unicode_form(desk):
    desk.write("e\u0301te\u0301.json", {"mode": "hunt", "seed": 4})
    assert desk.load({"extends": "\u00e9t\u00e9.json"}).seed == 4


def test_a_path_from_the_root_is_a_fault(desk):
    assert "only on this computer" in desk.fault({"extends": str(desk.write("base.json", {}))}).message


def test_cycles_are_spelt_out(desk):
    desk.write("other.json", {"extends": "level.json"})
    assert "level.json -> other.json -> level.json" in desk.fault({"extends": "other.json"}).message
    assert "a -> b -> a" in desk.fault({"prefabs": {"a": {"extends": "b"}, "b": {"extends": "a"}}}).message


def test_a_rule_set_builds_on_files_and_on_the_inherited_one(desk):
    desk.write("rules/slow.json", {"pace": 0.5, "lives": 9})
    desk.write("rules/wet.json", {"extends": "slow.json", "weather": "stormy"})
    desk.write("base.json", {"mode": "hunt", "rules": "rules/wet.json"})
    rules = desk.load({"extends": "base.json", "rules": {"lives": 1}}).rules
    assert (rules.pace, rules.lives, rules.weather) == (0.5, 1, "stormy")
    assert (
        desk.load({"extends": "base.json", "rules": {"extends": "rules/slow.json"}}).rules.weather == "clear"
    )


def test_a_fault_in_a_rule_set_points_into_its_file(desk):
    desk.write("slow.json", '{\n"pace": 0}')
    assert desk.fault({"rules": {"extends": "slow.json"}}).headline.startswith("slow.json:2:9: ")


def test_a_prefab_changes_removes_and_draws(desk):
    queen = {"extends": "ant", "health": {"between": [6, 9]}, "team": None, "sprite": {"color": "gold"}}
    queen["shape"] = {"width": 4, "height": 8}
    assert desk.load({"prefabs": {"queen": queen, "ant": ANT}}).recipes()["queen"].parts == {
        Health: {"current": Between(6, 9)},
        Shape: {"width": 4, "height": 8},
        Sprite: {"color": "gold", "scale": 2},
    }


def test_a_spawn_writes_components_over_its_prefab(desk):
    spawn = {"prefab": "ant", "count": 2, "position": [1, 2], "shape": None, "sprite": None}
    (spawn,) = desk.load({"prefabs": {"ant": ANT}, "spawn": [spawn]}).spawn
    assert spawn.recipe.build(lambda: 0) == [Health(5), Position(1, 2), Team("ants")]


@pytest.mark.parametrize(
    ("prefab", "says"),
    [
        ({"velocity": [1, 1]}, '"velocity" is not a component in hunt levels'),
        ({"position": [1]}, '"position" must be [x, y], not a list of 1'),
        ({"shape": {"radius": 1, "width": 2}}, 'either a "radius", or a "width" and a "height"'),
        ({"shape": {"width": 2}}, 'either a "radius", or a "width" and a "height"'),
        ({"shape": {"radius": 1, "angle": 2}}, '"angle" is not a key of "shape"'),
        ({"health": {"between": [9, 1]}}, "lower number first"),
        ({"health": {"between": [0, 1]}}, "must be above 0"),
        ({"health": {"current": 9, "maximum": 1}}, 'cannot be above "maximum"'),
        ({"team": {}}, '"team" needs "name"'),
    ],
)
def test_a_prefab_fault_is_told_once(desk, prefab, says):
    assert (
        says
        in desk.fault({"prefabs": {"a": prefab, "b": {"extends": "a"}}, "spawn": [{"prefab": "b"}]}).message
    )


def test_a_resolved_level_is_equal_and_needs_no_file(desk, hunt_model):
    desk.write("slow.json", {"pace": 0.5})
    desk.write(
        "base.json", {"mode": "hunt", "rules": "slow.json", "prefabs": {"ant": ANT}, "legend": {"a": "ant"}}
    )
    spawn = {"prefab": "queen", "team": None, "shape": {"width": 1, "height": 2}, "sprite": {"scale": None}}
    level = desk.load(
        {
            "extends": "base.json",
            "prefabs": {"queen": {"extends": "ant"}},
            "spawn": [spawn],
            "legend": {"a": None},
        }
    )
    for file in level.files:
        file.unlink()
    again = load_resolved(level.resolved(), model=hunt_model)
    assert again == level
    assert again.resolved() == level.resolved()
    assert again != load_resolved(level.resolved() | {"seed": 1}, model=hunt_model)


def test_a_resolved_level_cannot_reach_for_a_file(desk, hunt_model):
    desk.write("slow.json", {"pace": 0.5})
    with pytest.raises(LevelError, match="cannot name another rule set"):
        load_resolved({"mode": "hunt", "rules": "slow.json"}, model=hunt_model)
