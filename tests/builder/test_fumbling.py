import pytest

from systems.core.rng import Rng


@pytest.mark.parametrize(
    "keys",
    [
        {"turn_degrees": 35},
        {"target": ["XXXXXX"] * 4, "stock": 2},
        {"target": ["XXXX"] * 4, "turn_degrees": 45},
    ],
)
def test_no_order_of_presses_on_pieces_breaks_a_rule(table, keys):
    """Commands at random places seldom meet a piece, so these aim at one."""
    fumbled, dice = table(flip=True, **keys), Rng(1)
    game = fumbled.game
    acts = [
        lambda: game.move(*dice.choice(dice.choice(fumbled["pieces"])["minos"])),
        lambda: game.move(dice.between(500, 780), dice.between(250, 640)),
        lambda: game.move(dice.between(-200, 1500), dice.between(-200, 900)),
        game.button_down,
        game.button_up,
        lambda: (game.button_down("right"), game.button_up("right")),
        lambda: game.tap(dice.choice(["flip", "flip", "hint", "hint", "undo", "redo", "snap"])),
        lambda: game.drag(dice.choice(fumbled["pieces"])["minos"][0], (dice.between(500, 780), 350)),
    ]
    for _ in range(300):
        dice.choice(acts)()
        game.step()
        assert list(game.mode.violations(game.world)) == []
    assert fumbled["moves"] > 10
