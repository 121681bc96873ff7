"""A slip of the hand is offered the name that was meant. Another word is offered nothing."""

import pytest

from components.declare import declaration
from game.level.forms import record_form
from game.level.forms.records import Record
from game.level.outline import inner_forms
from game.level.wording import nearest
from game.registry import mode_named, mode_names

TYPOS = [
    "widht:width",
    "heigth:height",
    "hieght:height",
    "titel:title",
    "discription:description",
    "desc:description",
    "colour:color",
    "helth:health",
    "heatlh:health",
    "postion:position",
    "possition:position",
    "raduis:radius",
    "sped:speed",
    "spawns:spawn",
    "stage:stages",
    "prefabs_:prefabs",
    "legned:legend",
    "cellsize:cell_size",
    "cellSize:cell_size",
    "max-rounds:max_rounds",
    "max_round:max_rounds",
    "lock_second:lock_seconds",
    "lock_secs:lock_seconds",
    "qeue:queue",
    "stratergy:strategy",
    "armys:armies",
    "untill:until",
    "evry:every",
    "cout:count",
    "damge:damage",
    "peices:pieces",
    "pathfinding:pathfind",
    "shooting:shoots",
    "chasing:chase",
    "chace:chase",
    "knock_back:knockback",
    "backround:background",
    "fixture:fixtures",
    "gaol:goal",
    "loose:lose",
    "secounds:seconds",
    "velocty:velocity",
    "sprit:sprite",
    "targte:target",
]
UNRELATED = [
    "clear_seconds",
    "wave_seconds",
    "time_limit",
    "min_health",
    "author",
    "version",
    "difficulty",
    "enemies",
    "weapons",
    "lighting",
    "theme",
    "border",
    "gravity_mode",
    "max_score",
    "player_speed",
    "start_level",
    "next_level",
    "ball",
    "wind",
    "rain",
    "particles",
    "shadow",
    "density",
    "friction",
    "mass",
    "bounce_height",
    "layer",
    "level_name",
    "spawn_rate",
    "padding",
]


def all_keys():
    modes = [mode_named(name) for name in mode_names()]
    records = [record_form(kind) for mode in modes for kind in (mode.level, *mode.level.components)]
    for record in records:
        inner = (form for key in record.keys.values() for form, _ in inner_forms(key.form, ""))
        records += [form for form in inner if isinstance(form, Record) and form not in records]
    components = {declaration(kind).key for mode in modes for kind in mode.level.components}
    return sorted(components.union(*(record.keys for record in records)))


KEYS = all_keys()


@pytest.mark.parametrize("pair", TYPOS)
def test_a_slip_is_offered_the_key_that_was_meant(pair):
    written, meant = pair.split(":")
    assert nearest(written, [meant, "mode", "seed", "player"]) == meant


@pytest.mark.parametrize("written", UNRELATED)
def test_another_word_is_offered_none_of_the_keys_of_any_mode(written):
    assert nearest(written, set(KEYS) - {written}) is None


def test_a_key_of_another_mode_is_not_taken_for_a_slip():
    assert nearest("par", record_form(mode_named("zomzom").level).keys) is None
