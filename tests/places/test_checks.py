"""What `check` says of areas, tags, flags, triggers and parts."""

from functools import reduce

import pytest

from game import load_level
from game.level import LevelError
from tests.places.rooms import room, when

AREAS = {"vault": [0, 0, 40, 40]}
SAY = {"say": "Hi"}


def triggered(*triggers, **keys):
    return room("@*w#", triggers=list(triggers), areas=AREAS, **keys)


@pytest.mark.parametrize(
    ("level", "message"),
    [
        (triggered(when({"enter": "valt"}, SAY)), '"valt" is not an area. Did you mean "vault"?'),
        (triggered(when("start", {"teleport": "valt"})), '"valt" is not an area.'),
        (triggered(when("start", {"respawn_at": "valt"})), '"valt" is not an area.'),
        (triggered(when("start", {"spawn": {"prefab": "exit", "area": "valt"}})), '"valt" is not an area.'),
        (room("@t", prefabs={"teleporter": {"teleporter": "far"}}), '"far" is not an area. Give the level'),
        (triggered(when({"gone": "waker"}, SAY)), 'neither a tag nor a prefab. Did you mean "walker"?'),
        (triggered(when("start", {"remove": "zzz"})), 'Give something "tag": "zzz".'),
        (room("@", areas={"a": {"cells": [0, 0, 2, 1]}}), '"a" reaches to (80, 40), outside the arena'),
        (room("@", fixtures=[{"prefab": "exit", "cell": [1, 0]}]), "cells run from [0, 0] to [0, 0]."),
        (room("@", fixtures=[{"prefab": "exit", "cell": [0, 0], "position": [1, 1]}]), "this has both"),
        (triggered(when({"entr": "vault"}, SAY)), 'Did you mean "enter"?'),
        (triggered(when({"kils": 1}, SAY)), 'Did you mean "kills"?'),
        (triggered(when("begin", SAY)), '"when" must be "start"'),
        (triggered(when("start", {"say": "a", "set": "b"})), "Give each its own."),
        (triggered(when("start", {})), 'is empty. Give it "set"'),
        (triggered(when("start", {"sya": "a"})), 'Did you mean "say"?'),
        (triggered(when("start", {"say": "a" * 301})), "at most 300 characters"),
        (triggered(when("start", *[SAY] * 101)), "at most 100 items"),
        (triggered(*[when("start", SAY)] * 10_001), "at most 10,000 items"),
        (
            triggered(when(reduce(lambda c, _: {"not": c}, range(17), {"kills": 1}), SAY)),
            "in a trigger is 16",
        ),
        ({"mode": "blocks", "triggers": [when("start", {"remove": "x"})]}, '"remove" is not a key'),
        (room("@R", prefabs={"red_door": {"door": {"flag": "a"}}}), 'a "key" or a "flag", not both'),
        (room("@", fixtures=[{"door": {}}]), '"door" does nothing without "solid"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_once(level, message):
    with pytest.raises(LevelError) as error:
        load_level(level)
    (fault,) = error.value.faults
    assert message in fault.message


@pytest.mark.parametrize(
    ("level", "message"),
    [
        (triggered(when("start", {"set": "safe"}), when({"flag": "saef"}, SAY)), 'set. Did you mean "safe"?'),
        ({"mode": "blocks", "goal": {"flag": "done"}}, 'The flag "done" is never set.'),
        (room("@", stages=[{"until": {"not": {"flag": "a"}}}]), 'The flag "a" is never set.'),
        (triggered(when({"flag": "a"}, {"set": "a"})), "no trigger that sets it can fire"),
        (triggered(when({"gone": "brute"}, SAY)), 'never fire: no "brute" is ever in the arena'),
        (triggered(when({"gone": "x"}, {"spawn": {"prefab": "brute", "tag": "x"}})), 'no "x" is ever in'),
        (triggered(when({"taken": "walker"}, SAY)), '"walker" is no "pickup"'),
        (triggered(when({"gone": "wall"}, SAY)), '"wall" never goes'),
        (triggered(when({"seconds": 9}, SAY), lose={"seconds": 5}), "the game is over after 5 seconds"),
        (triggered(when({"kills": 1}, SAY, if_={"not": {"kills": 1}})), "cannot both hold"),
        (triggered(when("start", {"set": "a"}, if_={"seconds": 1})), "at the start"),
        (triggered(when("start", {"remove": "brute"})), "this removes nothing"),
        (room("@bR"), 'there is no "key" of the colour "red"'),
        (room("@pS"), 'This door never opens: the flag "switch" is never set.'),
        (room("@kd", legend={"k": "key", "d": "door"}), 'a plain door needs none. Use "yellow_door".'),
        (room("@t"), "This teleporter leads nowhere."),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_can_never_work_gets_one_warning(level, message):
    (warning,) = load_level(level).warnings
    assert message in warning.message


def test_what_comes_by_drops_switches_and_other_triggers_gets_none():
    level = room(
        "@sSRtt#",
        prefabs={"jailer": {"extends": "walker", "drops": [{"prefab": "red_key"}]}},
        triggers=[
            when({"gone": "wall"}, {"set": "free"}),
            when({"taken": "red_key"}, {"remove": "wall"}),
            when({"flag": "switch"}, {"spawn": {"prefab": "jailer"}}),
        ],
        goal={"flag": "free"},
    )
    assert load_level(level).warnings == ()


def warned(level):
    return [each.message for each in load_level(level).warnings]


@pytest.mark.parametrize(
    ("level", "lost"),
    [
        (room("@.R.r"), 1),
        (room("@.R.r", triggers=[when({"taken": "red_key"}, {"end": "won"})]), 1),
        (room("r.B.@.R.b"), 2),
        (room("@r.R.r"), 0),
        (room("@b.B.r.R."), 0),
        (room("@t.R.t.r"), 0),
        (room("@*.R.r", triggers=[when({"taken": "battery"}, {"remove": "red_door"})]), 0),
    ],
)
def test_a_key_behind_its_own_door_is_warned_of(level, lost):
    assert sum("This key cannot be taken" in message for message in warned(level)) == lost


def test_an_area_whose_cells_are_written_as_pixels_is_warned_of():
    (message,) = warned(room("@.....", "......", areas={"vault": [3, 1, 3, 1]}))
    assert 'Did you mean {"cells": [3, 1, 3, 1]}?' in message


@pytest.mark.parametrize(
    ("level", "lost"),
    [
        (room("@.S.s"), 1),
        (room("@.P.p"), 1),
        (room("r.S.@.R.s"), 1),
        (room("@s.S.p.P."), 0),
        (room("@r.R.s.S."), 0),
        (room("@*.S.s", triggers=[when({"taken": "battery"}, {"set": "switch"})]), 0),
    ],
)
def test_a_switch_or_plate_behind_its_own_door_is_warned_of(level, lost):
    assert sum("This cannot be worked" in message for message in warned(level)) == lost


@pytest.mark.parametrize(
    ("row", "shut"),
    [("@..#...", True), ("@..S..s", True), ("@s.S...", False), ("@t.#t..", False), ("@......", False)],
)
def test_an_area_that_is_shut_off_is_warned_of(row, shut):
    level = room(
        row, areas={"far": {"cells": [5, 0, 2, 1]}}, triggers=[when({"enter": "far"}, {"say": "Hm"})]
    )
    assert any('shut the player off from "far"' in message for message in warned(level)) == shut


def test_an_exit_that_ends_nothing_is_warned_of():
    (message,) = warned(room("@.E"))
    assert '"goal": {"reached": true}' in message
    assert not warned(room("@.E", goal={"reached": True}))
    assert not warned(room("@.E", stages=[{"until": {"reached": True}}]))


def test_checks_look_inside_all():
    both = {"all": [{"flag": "switch"}, {"flag": "swich"}]}
    (message,) = warned(room("@.s", triggers=[when(both, {"say": "Both."})]))
    assert 'never fire: the flag "swich" is never set. Did you mean "switch"?' in message
    (message,) = warned(room("@.*", goal={"all": [{"collected": 1}, {"kills": 1}]}))
    assert "has no enemy" in message
