"""What people write on a first try, in the game's own modes: it works, or the fault says what would."""

import json

import pytest
from jsonschema import Draft7Validator

from game import LevelError, load_level
from game.level.schema import level_schema
from game.registry import mode_named


def spawning(**keys):
    return {"mode": "zomzom", "stages": [{"spawn": [{"prefab": "seek_zom", **keys}]}]}


def with_prefabs(**prefabs):
    return {"mode": "zomzom", "prefabs": prefabs}


@pytest.mark.parametrize(
    ("level", "advice"),
    [
        (spawning(speed=90), 'It belongs inside "chase"'),
        (spawning(color="red"), 'It belongs inside "sprite"'),
        (spawning(x=5), 'It belongs inside "position" or "velocity".'),
        (spawning(chase=90), 'Did you mean {"speed": 90}?'),
        (spawning(spread=True), "Write {} for its defaults."),
        (spawning(chase=False), "To take it away, write null."),
        (spawning(health=[20, 50]), 'For a range, write {"between": [low, high]}.'),
        (spawning(extends="walker"), 'Did you mean "prefab"?'),
        (with_prefabs(a={"prefab": "walker"}), 'Did you mean "extends"?'),
        (with_prefabs(a={"extends": ["walker"]}), '"extends" must be one prefab\'s name, not a list.'),
        (with_prefabs(a={"health": 1, "shoots": {"prefab": "a"}}), '"a" makes ever more of itself'),
        (
            with_prefabs(
                a={"expires": 1, "drops": [{"prefab": "b", "count": 2}]},
                b={"blast": {}, "drops": [{"prefab": "a"}]},
            ),
            '"a" makes ever more of itself',
        ),
        (spawning(pathfind={}) | {"size": [1_000_000, 500]}, '"pathfind" is 81,920 pixels a side.'),
        ({"mode": "zomzom", "spawn": []}, 'It belongs inside "stages".'),
        ({"mode": "zomzom", "stages": {"spawn": []}}, "Put it in [ ]."),
        ({"mode": "blocks", "fall_seconds": 0.1}, 'It belongs inside "rules".'),
        ({"extends": "modern", "fall_seconds": 1}, 'Name this file in a level, as in "rules"'),
        ({"mode": "builder", "stock": {"O": 1, "o": 2}}, 'There is no piece "o".'),
    ],
)
def test_a_fault_says_what_would_be_right(level, advice):
    with pytest.raises(LevelError) as raised:
        load_level(level)
    (fault,) = raised.value.faults
    assert advice in fault.message


def test_an_image_without_its_suffix_is_found(desk):
    desk.write("ghost.png", b"")
    with pytest.raises(LevelError, match=r'Did you mean "ghost\.png"\?'):
        load_level(spawning(sprite="ghost"))


@pytest.mark.parametrize(
    ("level", "warnings"),
    [
        (
            spawning() | with_prefabs(seek_zoom={"health": 3}),
            ['Nothing uses the prefab "seek_zoom". Did you mean "seek_zom"?'],
        ),
        (spawning() | with_prefabs(seek_zom2={"extends": "seek_zom"}), []),
        (with_prefabs(phoenix={"expires": 1, "drops": [{"prefab": "phoenix"}, {"prefab": "mcon"}]}), []),
        (spawning() | {"size": [1_000_000, 500]}, []),
        (spawning(prefab="exit") | {"goal": {"reached": True}}, []),
        (
            spawning() | {"goal": {"reached": True}},
            ['There is no "exit" to reach. Put one on the map, or spawn one.'],
        ),
        ({"mode": "zomzom", "legend": {"w": "walker"}}, ['There is no "map", so "legend" places nothing.']),
    ],
)
def test_what_would_have_no_effect_is_warned_of(level, warnings):
    assert [warning.message for warning in load_level(level).warnings] == warnings


@pytest.mark.parametrize(
    "level",
    [
        {
            "mode": "battle",
            "goal": {"any": [{"winner": "NAME"}]},
            "armies": [{"name": "Duck"}, {"name": "B"}],
        },
        {
            "mode": "builder",
            "pieces": {"Duck": ["XX"]},
            "stock": {"NAME": 1},
            "picture": [{"name": "NAME", "at": [1, 1]}],
        },
        {
            "mode": "tiles",
            "tiles": [{"name": "Duck"}, {"name": "b", "color": "blue"}],
            "target": ["b", "NAME"],
        },
        {"mode": "zomzom", "player": {"team": "NAME"}},
    ],
)
def test_a_name_of_the_designers_own_may_be_in_any_letter_case(level, play):
    games = [play(json.loads(json.dumps(level).replace("NAME", name))) for name in ("Duck", "dUCK")]
    assert games[0].state() == games[1].state()


def test_an_arenas_legend_adds_to_the_usual_one():
    level = {"mode": "zomzom", "map": ["#.@.T"], "legend": {"T": "tree"}}
    assert [prefab for _, _, prefab in load_level(level).map_cells()] == ["wall", "player", "tree"]
    with pytest.raises(LevelError, match='"#" is not in "legend"'):
        load_level(level | {"legend": {"T": "tree", "#": None}})


@pytest.mark.parametrize(
    "level",
    [
        {"extends": "blocks/ultra", "title": None, "rules": {"ghost": None, "scoring": {"combo": None}}},
        {"extends": "builder/cat", "description": None, "stock": None},
        spawning(chase={"speed": None}),
    ],
)
def test_the_schema_takes_a_null_that_removes_what_was_inherited(level):
    mode = mode_named(load_level(level).mode)
    assert Draft7Validator(level_schema([mode])).is_valid(level)


def test_the_schema_refuses_a_null_in_a_list_where_nothing_is_inherited():
    assert not Draft7Validator(level_schema([mode_named("zomzom")])).is_valid(spawning(count=None))


def test_a_target_as_high_as_the_grid_limit_fits_the_table(play):
    state = play({"mode": "builder", "target": ["X" * 4] * 1000}).state()
    top, bottom = state["bands"]["middle"]
    assert top <= state["target"]["origin"][1] <= bottom - 1000 * state["mino_size"]
