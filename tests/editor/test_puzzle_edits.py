"""The edits that are particular to Builder and Tiles, without the window."""

import json
import random
from contextlib import suppress

import pytest

from game import Game
from game.editor.model import EditorModel
from game.modes.builder.editing import SilhouetteLayer, Stock
from game.modes.tiles.editing import START, Stacks
from game.unattended import attach_bot


@pytest.fixture
def edit(tmp_path):
    def opened(**keys):
        (file := tmp_path / "level.json").write_text(json.dumps(keys))
        return EditorModel.open(file)

    return opened


def bot_wins(model):
    model.check()
    assert model.faults == ()
    with Game(model.level, 1) as game:
        attach_bot(game)
        game.step(3000)
        return game.status == "won"


@pytest.mark.parametrize("keys", [{}, {"pieces": "pentominoes", "flip": True}, {"turn_degrees": 180}])
def test_a_silhouette_of_stamps_can_be_solved(edit, keys):
    layer, rng = SilhouetteLayer(edit(mode="builder", **keys)), random.Random(1)
    layer.start_afresh()
    for layer.turns in range(20):
        with suppress(ValueError):
            layer.stamp(rng.choice(list(layer.stock.kinds())), (rng.randrange(12), rng.randrange(8)))
    assert sum(layer.stock.counts().values()) > 3
    assert bot_wins(layer.model)


def test_a_piece_of_your_own_joins_the_standard_ones_and_the_stock(edit):
    model = edit(mode="builder", target=["XX", "X."], stock={"O": 1})
    name = Stock(model).add_kind(((0, 0), (1, 0), (0, 1)))
    assert bot_wins(model)
    assert (list(model.level.pieces), model.level.stock) == ([*"IOTSZJL", name], {"O": 1, name: 1})


def test_an_inherited_count_can_be_taken_down_to_none(edit):
    stock = Stock(model := edit(extends="builder/elephant"))
    for _ in range(stock.counts()["I"]):
        stock.change("I", -1)
    model.check()
    assert model.level.stock_by_name()["I"] == 0


def test_a_sandbox_becomes_a_puzzle_in_which_a_tile_must_be_removed(edit):
    stacks = Stacks(model := edit(mode="tiles", tiles=[{}, {"x": 50, "color": "blue"}], tools=["raise"]))
    stacks.add_goal()
    stacks.toggle_in_goal(stacks.add(START, {"y": 50}))
    assert bot_wins(model)
    assert (model.level.target, model.level.tools) == (("blue", "red"), ("raise", "remove"))
