"""ZomZom and Siege for several, in the real window: on a sofa, and at one seat of a network."""

import pytest

from components import Position
from game import load_level
from game.ui.input.party import Device, Party, Player
from game.ui.play.run import PlayRequest
from game.ui.play.screen import PlayScreen
from systems.arena.player.seats import player_of
from systems.shooting import Fired

SHOP = {
    "mode": "zomzom",
    "upgrades": ["hollow_points", "hair_trigger", "big_heart", "magnet"],
    "shop": {},
    "player": {"inventory": {"coins": 50}},
    "stages": [{"until": {"seconds": 0.05}}, {}],
}
WIDE = {"mode": "zomzom", "size": [4000, 3000], "stages": []}
SIEGE = {"mode": "siege", "bag": "O", "stages": [{"pieces": 6, "spawn": [{"prefab": "ghoul"}]}]}
KEYS_AND_PAD = Party((Player(device=Device("keys", 0)), Player(device=Device("pad", 0))))
SECOND_OF_TWO = Party.across_a_network(["Ada", "Grace"], 1)


def start(window, level, party):
    window.show(PlayScreen(window.app, PlayRequest(load_level(level), 1).for_party(party)))
    return window.game


def each(game, key):
    return [player[key] for player in game.state()["players"]]


def test_each_half_of_the_keyboard_walks_and_fires_for_its_seat(window):
    game = start(window, WIDE, Party.of(2))
    before = each(game, "x")
    for key in ("A", "RIGHT"):
        window.hold(key)
    window.frames(2)
    assert [now > was for now, was in zip(each(game, "x"), before, strict=True)] == [False, True]
    for seat, key in enumerate(("SPACE", "ENTER")):
        window.key(key)
        assert [shot.shooter for shot in game.events_of(Fired)] == [player_of(game.world, seat)]


@pytest.mark.parametrize(("party", "seen"), [(Party.of(2), [True, True]), (SECOND_OF_TWO, [False, True])])
def test_the_camera_keeps_this_windows_players_in_sight(window, party, seen):
    game = start(window, WIDE, party)
    game.world.get(player_of(game.world, 1), Position).x += 1700
    window.frames(3, seconds=0.25)
    window.draw()
    places = zip(each(game, "x"), each(game, "y"), strict=True)
    assert [window.view.camera.seen.contains(*place) for place in places] == seen


@pytest.mark.parametrize(
    ("party", "buy"),
    [
        (Party.of(2), lambda window: window.key("DOWN", "ENTER")),
        (KEYS_AND_PAD, lambda window: window.pad("dpdown", "a")),
        (SECOND_OF_TWO, lambda window: window.press("buy 2")),
    ],
)
def test_the_second_player_shops_with_whatever_they_have(window, party, buy):
    game = start(window, SHOP, party)
    game.step(40)
    wanted = each(game, "offer")[1][1]
    buy(window)
    window.frames()
    window.draw()
    assert each(game, "items") == [[], [wanted]]


@pytest.mark.parametrize(
    ("party", "build"),
    [
        (Party.of(2), lambda window: window.key("KEY_8", "J", "ENTER")),
        (KEYS_AND_PAD, lambda window: window.pad("x", "a")),
        (SECOND_OF_TWO, lambda window: window.key("KEY_1", "J", "ENTER")),
    ],
)
def test_the_second_player_builds_with_whatever_they_have(window, party, build):
    game = start(window, SIEGE, party)
    build(window)
    window.draw()
    assert ([len(tray) for tray in each(game, "tray")], game.state()["pieces"]) == ([3, 2], 5)


def test_a_piece_in_hand_does_not_slow_the_night_for_the_others(window):
    game = start(window, SIEGE, SECOND_OF_TWO)
    game.tap("start", 0)
    window.key("SPACE", "KEY_1")
    assert (game.state()["phase"], each(game, "tray")[1][0]["held"], window.view.pace()) == (
        "night",
        True,
        60,
    )


def test_the_results_name_the_rival_who_won(window):
    game = start(window, "siege/two-castles", SECOND_OF_TWO)
    game.progress.status = "lost"
    window.draw()
    assert window.view.headline() == "Grace wins"
