"""Siege for several: friends in one castle, and rivals with one each."""

import pytest

from components import Health
from components.arena.player import Perks
from components.siege.play import Core
from game import Game, LevelError, load_level
from systems.arena.player.seats import hands_of, player_of
from systems.shooting import Fired
from systems.siege.castles import well_of

SEATS = range(4)
OPEN = ["......", "......", "..CC..", "..CC..", "......", "......"]
PRIMED = ["....XX", *OPEN[1:]]
WORKSHOP = {"robots": [{}], "block": 1, "demolish": 0, "goods": [{"prefab": "hair_trigger", "cost": 2}]}
FAR_OFF = {"prefab": "zombie", "area": [0, 0, 30, 30]}
RIVALS = {
    "mode": "siege",
    "players": 2,
    "versus": {"send": "plodder", "count": 3},
    "ground": PRIMED,
    "bag": "I",
    "player": {"lives": 1},
    "salvage": {"stacks": 0},
    "stages": [{"pieces": 3, "spawn": [FAR_OFF]}],
    "repeat": {},
}


def each(game, key):
    return [player[key] for player in game.state()["players"]]


def only(seat, value, otherwise):
    return [value if other == seat else otherwise for other in SEATS]


def held(game):
    return [[piece["slot"] for piece in tray if piece["held"]] for tray in each(game, "tray")]


def tap(game, seat, *actions):
    for action in actions:
        game.tap(action, seat)
    game.step()


def point(game, seat, column, row):
    game.move(*well_of(game.world, seat).centre_of(column, row), seat)


def nightfall(game):
    for seat in range(game.players):
        game.tap("start", seat)
    game.step()


@pytest.fixture
def friends(site):
    return lambda *ground, **keys: site(*ground, **{"pieces": 12, "players": 4} | keys).game


@pytest.mark.parametrize("seat", SEATS)
def test_each_seat_builds_from_its_own_tray_with_keys_alone_and_takes_it_back(friends, seat):
    game = friends()
    point(game, seat, 1, 1)
    tap(game, seat, "take_2", "turn", "aim_left", "aim_left", "aim_down")
    assert held(game) == only(seat, [1], [])
    tap(game, seat, "fire")
    assert [row[0] for row in game.state()["ground"]].count("X") == 4
    assert [len(tray) for tray in each(game, "tray")] == only(seat, 2, 3)
    tap(game, (seat + 1) % 4, "take_back")
    assert game.state()["pieces"] == 11
    tap(game, seat, "take_back")
    assert (game.state()["pieces"], game.state()["ground"]) == (12, OPEN)


@pytest.mark.parametrize("seat", SEATS)
def test_each_seat_drags_its_own_pieces_and_not_a_friends(friends, seat):
    game = friends()
    to = well_of(game.world).centre_of(1, 0)
    for owner, built in (((seat + 1) % 4, "......"), (seat, "XXXX..")):
        piece = each(game, "tray")[owner][0]
        game.drag((piece["x"], piece["y"]), to, player=seat)
        game.step()
        assert (game.state()["ground"][0], held(game)) == (built, [[]] * 4)


def test_pieces_are_dealt_round_and_an_empty_tray_borrows(friends):
    game = friends(pieces=3)
    assert [len(tray) for tray in each(game, "tray")] == [1, 1, 1, 0]
    tap(game, 2, "take_1")
    tap(game, 3, "take_2")
    assert (held(game), [len(tray) for tray in each(game, "tray")]) == ([[], [], [0], [1]], [1, 0, 1, 1])


def test_a_held_stick_steps_the_pointer_and_stops_at_the_edge(friends):
    game, columns = friends(), []
    point(game, 2, 0, 0)
    game.axis("aim", 1, 0, 2)
    for ticks in (1, 14, 1, 5, 60):
        game.step(ticks)
        columns.append(
            well_of(game.world).cell_at(*hands_of(game.world, player_of(game.world, 2)).pointer)[0]
        )
    assert columns == [1, 1, 2, 3, 5]


def test_night_falls_when_all_are_ready(friends):
    game = friends()
    for seat in (0, 1, 2, 2, 3):
        tap(game, seat, "start")
    assert (game.state()["phase"], each(game, "ready")) == ("day", [True, True, False, True])
    tap(game, 2, "start")
    assert game.state()["phase"] == "night"


def test_one_who_is_ready_waits_only_while_the_rest_are_busy(friends):
    game = friends(coop={"wait_seconds": 1})
    tap(game, 3, "start")
    game.step(30)
    tap(game, 1, "take_1")
    tap(game, 3, "take_1")
    game.step(57)
    assert game.state()["phase"] == "day"
    game.step()
    assert game.state()["phase"] == "night"


@pytest.mark.parametrize("seat", SEATS)
def test_only_the_player_with_a_piece_in_hand_holds_fire(friends, seat):
    game = friends()
    nightfall(game)
    tap(game, seat, "take_1")
    for other in SEATS:
        game.axis("aim", 0, 1, other)
    game.step()
    assert [shot.shooter for shot in game.events_of(Fired)] == [
        player_of(game.world, other) for other in SEATS if other != seat
    ]


@pytest.mark.parametrize("seat", SEATS)
def test_each_seat_has_its_own_picks_of_salvage(friends, seat):
    game = friends(salvage={"first_day": True, "picks": 1, "items": ["hair_trigger"]})
    for _ in range(2):
        card = next(card for card in game.state()["salvage"] if not card["covered"])
        game.move(card["x"], card["y"], seat)
        tap(game, seat, "fire")
    assert (each(game, "picks"), len(game.state()["salvage"])) == (only(seat, 0, 1), 5)
    perks = [game.world.get(player_of(game.world, other), Perks) for other in SEATS]
    assert [each.fire_rate > 0 for each in perks] == only(seat, True, False)


@pytest.mark.parametrize("seat", SEATS)
def test_each_seat_reaches_every_tool_and_good_with_two_keys(friends, seat):
    game = friends(workshop=WORKSHOP)
    point(game, seat, 0, 0)
    tap(game, seat, *["next_tool"] * 3)
    assert game.state()["tools"] == only(seat, "block", None)
    tap(game, seat, "fire", "next_tool", "next_tool", "fire")
    assert (game.state()["ground"][0], game.state()["pieces"]) == ("X.....", 9)
    assert game.world.get(player_of(game.world, seat), Perks).fire_rate > 0


def test_a_fallen_player_stays_down_whatever_heals_them(friends):
    game = friends(workshop={"goods": [{"prefab": "big_heart", "cost": 0}]}, player={"lives": 1})
    nightfall(game)
    game.world.get(player_of(game.world, 1), Health).current = 0
    game.step()
    tap(game, 1, "buy_1")
    assert (each(game, "down")[1], each(game, "health")[1]) == (True, 0)


def fill_line(game, seat):
    point(game, seat, 3 if seat else 1, 0)
    tap(game, seat, "take_1", "fire")


def plodders(game):
    return [entity["x"] for entity in game.state()["entities"] if entity["prefab"] == "plodder"]


@pytest.mark.parametrize("seat", [0, 1])
def test_a_line_sends_a_squad_at_the_other_castle_once_it_is_night(play, seat):
    game = play(RIVALS, seed=1)
    fill_line(game, seat)
    game.step(100)
    own, other = game.state()["castles"][seat], game.state()["castles"][1 - seat]
    assert (own["ground"], own["sent"], own["incoming"]) == (OPEN, 1, 0)
    assert (other["ground"][0].count("X"), other["incoming"], plodders(game)) == (2, 1, [])
    nightfall(game)
    game.step(91)
    assert [x > 560 for x in plodders(game)] == [seat == 0] * 3


def test_rivals_get_mirrored_ground_and_waves_and_the_same_pieces(play):
    game = play(RIVALS | {"bag": ""}, seed=1)
    first, second = ([piece["name"] for piece in tray] for tray in each(game, "tray"))
    assert first == second
    assert [castle["ground"][0] for castle in game.state()["castles"]] == ["....XX", "XX...."]
    assert sum(each(game, "x")) == 1120
    nightfall(game)
    zombies = [entity for entity in game.state()["entities"] if entity["prefab"] == "zombie"]
    assert [zombie["x"] > 560 for zombie in zombies] == [False, True]


def test_a_rival_cannot_build_on_the_others_ground(play):
    game = play(RIVALS, seed=1)
    point(game, 0, 1, 5)
    game.move(*well_of(game.world, 0).centre_of(1, 5), 1)
    tap(game, 1, "take_1", "fire")
    assert [(castle["ground"][5], castle["pieces"]) for castle in game.state()["castles"]] == [
        ("......", 3)
    ] * 2


@pytest.mark.parametrize(("fallen", "status"), [({0}, "lost"), ({1}, "won"), ({0, 1}, "draw")])
def test_the_rival_whose_core_falls_loses(play, fallen, status):
    game = play(RIVALS, seed=1)
    for _, (core, health) in game.world.query(Core, Health):
        health.current *= core.castle not in fallen
    game.step()
    assert game.status == status


def test_fallen_rivals_get_up_by_themselves(play):
    game = play(RIVALS, seed=1)
    for seat in (0, 1):
        game.world.get(player_of(game.world, seat), Health).current = 0
    game.step(100)
    assert (game.status, each(game, "down")) == ("playing", [True, True])
    game.step(20)
    assert each(game, "down") == [False, False]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"players": 3}, 'needs "players": 2'),
        ({"repeat": None}, 'needs "repeat"'),
        ({"salvage": {}}, "has no salvage"),
        ({"workshop": {"block": 1}}, 'has no "workshop"'),
        ({"ground_at": [10, 2]}, "left half"),
        ({"versus": {"send": "core"}}, "is no enemy"),
        ({"stages": [{"spawn": [{"prefab": "ghoul", "position": [9, 9]}]}]}, "mirrors each wave"),
    ],
)
def test_a_versus_level_is_told_what_it_cannot_have(keys, words):
    with pytest.raises(LevelError, match=words):
        load_level(RIVALS | keys)


def test_two_castles_is_for_two_alone():
    with pytest.raises(ValueError, match="for 2 players"):
        Game(load_level("siege/two-castles"), players=3)


@pytest.mark.slow
def test_two_bots_send_squads_at_each_other_until_one_core_falls(play):
    game = play("siege/two-castles", seed=1)
    game.attach(game.mode.bot(game))
    game.step(20_000)
    castles = game.state()["castles"]
    assert [len(castle["cores"]) for castle in castles] == {"won": [1, 0], "lost": [0, 1]}[game.status]
    assert all(castle["sent"] for castle in castles)
