"""What a player must be able to see and read in a crowd."""

import numpy as np
import pytest

from game.ui.arena.objectives import objective, stage_word
from game.ui.modes.zomzom.hud import FIELD

RED = (255, 0, 0)
WALKERS = [{"prefab": "walker", "count": 9}]


def arena(*spawn, **keys):
    return {
        "mode": "zomzom",
        "size": [FIELD.width, FIELD.height],
        "stages": [{"background": "#204060", "spawn": list(spawn)}],
    } | keys


def around(window, x, y, reach):
    x, y = map(round, window.at(x, y))
    return np.asarray(window.screenshot().crop((x - reach, y - reach, x + reach, y + reach)), int)


@pytest.mark.window
@pytest.mark.parametrize("cover", ["banner", "briefing", "particles"])
def test_the_player_and_enemy_shots_show_through(window, cover):
    y = {"banner": 100, "briefing": FIELD.height - 28, "particles": 330}[cover]
    shot = {
        "prefab": "zom_bullet",
        "position": [690, y],
        "sprite": {"image": "", "color": "red"},
        "bullet": {"speed": 0.01},
    }
    player = {"position": [600, y], "sprite": {"image": "", "color": "red"}}
    window.play(arena(shot, player=player, title="A title as wide as this", description="Words. " * 9))
    window.screen.session.first_time = True
    window.frames(30)
    for x in (600, 690) * 5 * (cover == "particles"):
        window.view.effects.burst("explosion", x, y)
    window.frames(3)
    assert [window.pixel(*window.at(x, y)) for x in (600, 690)] == [RED, RED]
    assert window.pixel(*window.at(645, y)) != (0x20, 0x40, 0x60)


@pytest.mark.window
@pytest.mark.parametrize(("order", "color"), [(0, RED), (1, (0, 0, 255))])
def test_a_branch_still_hangs_over_the_player(window, order, color):
    branch = {"position": [600, 330], "shape": {"radius": 60}, "sprite": {"color": "blue", "order": order}}
    window.play(arena(branch, player={"position": [600, 330], "sprite": {"image": "", "color": "red"}}))
    window.frames(15)
    assert window.pixel(*window.at(600, 330)) == color


@pytest.mark.window
@pytest.mark.parametrize(("health", "white"), [(30, True), (2000, False)])
def test_a_boss_under_fire_keeps_its_colours(window, health, white):
    body = {"prefab": "zombie", "sprite": "boss_queen", "shape": {"radius": 40}, "position": [300, 330]}
    window.play(arena(body | {"health": health}, player={"position": [410, 330]}))
    window.frames(15)
    window.click(*window.at(300, 330))
    window.frames(7)
    assert window.game.state()["entities"][0]["health"] < health
    assert (np.median(around(window, 300, 330, 15).min(axis=2)) > 200) == white


@pytest.mark.window
def test_zombies_of_one_prefab_are_not_copies(window):
    places = range(100, 1100, 100)
    zombies = ({"prefab": "s_zom", "roam": {"speed": 0}, "position": [x, 500]} for x in places)
    window.play(arena(*zombies))
    window.frames(15)
    sizes = {
        int((np.abs(around(window, x, 500, 40) - (0x20, 0x40, 0x60)).max(axis=2) > 30).sum()) for x in places
    }
    assert max(sizes) > 1.25 * min(sizes)


@pytest.mark.parametrize(
    ("until", "spawn", "sentence"),
    [
        ({"cleared": True}, WALKERS, "Kill the last 9 enemies"),
        ({"cleared": True}, [{"prefab": "walker"}], "Kill the last enemy"),
        ({"cleared": True}, [{"prefab": "walker", "after": 5}], "Kill them all. More are coming"),
        ({"score": 1500}, WALKERS, "Score 1,500 points"),
        ({"seconds": 40, "kills": 9}, WALKERS, "Hold out for 40 seconds and kill 9 enemies"),
        ({"any": [{"seconds": 125}, {"reached": True}]}, [], "Hold out for 2:05 or reach the exit"),
        ({"collected": 2}, [{"prefab": "battery", "count": 2}], "Collect 2 batteries"),
        ({"bosses": 2}, [{"prefab": "queen"}, {"prefab": "warlord"}], "Destroy 2 bosses"),
    ],
)
def test_a_goal_is_a_sentence(yard, until, spawn, sentence):
    assert objective(yard(stages=[{"spawn": spawn, "until": until}]).game) == sentence


def test_a_goal_counts_down(yard):
    game = yard(*WALKERS, goal={"kills": 9})
    game.progress.count("kills", 8)
    assert objective(game.game) == "Kill 1 more enemy"


@pytest.mark.parametrize(
    ("level", "word"), [("classic", "Level"), ("survival", "Wave"), ("first-light", "Wave")]
)
def test_waves_are_called_waves(play, level, word):
    assert stage_word(play(f"zomzom/{level}").world) == word
