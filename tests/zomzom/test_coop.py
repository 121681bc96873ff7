"""ZomZom for several: each action from each seat, revival, scaling, and each player's own cards."""

import pytest

from components import Health, Position
from components.arena.party import Downed
from components.arena.player import Perks
from components.arena.roles import Enemy
from components.zomzom.upgrades import Inventory
from game import Game, load_level
from systems.arena.player.dashing import Dashed
from systems.arena.player.seats import player_of
from systems.shooting import Fired

SEATS = range(4)
CORNERS = [(200, 150), (1000, 150), (200, 570), (1000, 570)]
DUMMY = {"shape": {"radius": 14}, "health": 100}
FREE_CHOICE = {
    "prefabs": {name: {"perks": {name: 0.5}} for name in ("damage", "speed", "armor")},
    "upgrades": ["damage", "speed", "armor"],
    "stages": [{"until": {"seconds": 0.1}}, {}],
}
SHOP = FREE_CHOICE | {"shop": {"cards": 2}, "player": {"inventory": {"coins": 30}}}


@pytest.fixture
def party(play):
    def start(*spawn, players=4, apart=True, **keys):
        usual = {"mode": "zomzom", "players": players, "stages": [{"spawn": list(spawn)}]}
        game = play(usual | {"player": {"lives": 1, "dash": {}}, "prefabs": {"dummy": DUMMY}} | keys, seed=1)
        for seat in range(players * apart):
            put(game, seat, *CORNERS[seat])
        return game

    return start


def part(game, seat, kind):
    return game.world.get(player_of(game.world, seat), kind)


def put(game, seat, x, y):
    position = part(game, seat, Position)
    position.x, position.y = x, y


def kill(game, *seats):
    for seat in seats:
        part(game, seat, Health).current = 0
    game.step()


def each(game, key):
    return [player[key] for player in game.state()["players"]]


def only(seat, value, otherwise):
    return [value if other == seat else otherwise for other in SEATS]


def places(game):
    return list(zip(each(game, "x"), each(game, "y"), strict=True))


@pytest.mark.parametrize("seat", SEATS)
def test_each_way_of_walking_moves_that_seat_alone(party, seat):
    game, expected = party(), list(CORNERS)
    for action, dx, dy in (("left", -4, 0), ("up", 0, -4), ("right", 4, 0), ("down", 0, 4)):
        game.press(action, seat)
        game.step()
        game.release(action, seat)
        expected[seat] = (expected[seat][0] + dx, expected[seat][1] + dy)
        assert places(game) == expected
    game.axis("move", 0.5, 0, seat)
    game.step()
    assert [x - corner[0] for x, corner in zip(each(game, "x"), CORNERS, strict=True)] == only(seat, 2, 0)


@pytest.mark.parametrize("seat", SEATS)
def test_each_way_of_firing_and_dashing_acts_for_that_seat_alone(party, seat):
    game, (x, y) = party(), CORNERS[seat]
    for command, aim in (
        (lambda: game.click(x, y + 50, player=seat), (0, 1)),
        (lambda: game.tap("aim_left", seat), (-1, 0)),
        (lambda: game.axis("aim", 0, -1, seat), (0, -1)),
        (lambda: (game.axis("aim", 0, 0, seat), game.tap("fire", seat)), (0, -1)),
    ):
        command()
        game.step(12)
        assert [(shot.shooter, shot.dx, shot.dy) for shot in game.events_of(Fired)] == [
            (player_of(game.world, seat), *aim)
        ]
    for command in (lambda: game.tap("dash", seat), lambda: game.click(x, y, "right", seat)):
        before = places(game)[seat]
        command()
        game.step(91)
        assert [(dash.x, dash.y) for dash in game.events_of(Dashed)] == [before]


@pytest.mark.parametrize("seat", SEATS)
def test_a_gun_the_swap_key_and_the_cheat_are_that_seats(party, seat):
    game = party({"prefab": "shotgun", "position": CORNERS[seat]}, cheat=True)
    game.step()
    assert each(game, "gun") == only(seat, "Shotgun", "Pistol")
    game.tap("next_gun", (seat + 1) % 4)
    game.tap("cheat_health", seat)
    game.step()
    assert (each(game, "gun"), each(game, "health")) == (
        only(seat, "Shotgun", "Pistol"),
        only(seat, 150, 100),
    )
    game.tap("next_gun", seat)
    game.step()
    assert each(game, "gun") == ["Pistol"] * 4


def test_the_fire_key_aims_at_the_nearest_enemy_that_no_wall_hides(party):
    game = party(
        {"prefab": "dummy", "position": [1100, 150]},
        {"prefab": "wall", "position": [1050, 150]},
        {"prefab": "dummy", "position": [1000, 400]},
        {"prefab": "dummy", "position": [600, 150]},
    )
    game.press("fire", 1)
    game.step(25)
    assert [(shot.dx, shot.dy) for shot in game.events_of(Fired)] == [(0, 1)] * 3


def test_a_pickup_that_two_touch_at_once_is_taken_once(party):
    game = party({"prefab": "shotgun", "position": CORNERS[1]})
    put(game, 2, *CORNERS[1])
    game.step()
    assert each(game, "gun").count("Shotgun") == 1


def test_a_pickup_flies_to_the_nearer_magnet(party):
    game = party({"prefab": "shotgun", "position": [400, 150]}, player={"perks": {"magnet": 900}})
    game.step(40)
    assert each(game, "gun") == only(0, "Shotgun", "Pistol")


def test_friends_start_side_by_side_and_never_past_a_wall(party):
    game = party(apart=False, map=["#######", "#..@#.#", "#...#.#", "#######"], stages=[])
    assert len(set(places(game))) >= 3
    assert all(x < 160 for x in each(game, "x"))


@pytest.mark.parametrize("seat", SEATS)
def test_a_fallen_player_can_do_nothing_until_a_friend_stays_beside_them(party, seat):
    game, friend = party(), (seat + 1) % 4
    kill(game, seat)
    for action in ("left", "aim_up", "fire", "dash"):
        game.press(action, seat)
    game.step(10)
    assert (game.status, each(game, "down"), places(game)) == ("playing", only(seat, True, False), CORNERS)
    assert not game.events_of(Fired, Dashed)
    put(game, friend, CORNERS[seat][0] + 40, CORNERS[seat][1])
    game.step(119)
    assert each(game, "down")[seat]
    game.step()
    assert (each(game, "health"), each(game, "lives")) == (only(seat, 50, 100), [1] * 4)


def test_a_revival_ebbs_away_when_the_friend_leaves(party):
    game = party()
    kill(game, 0)
    put(game, 1, *CORNERS[0])
    game.step(30)
    put(game, 1, *CORNERS[1])
    game.step(20)
    assert part(game, 0, Downed).revival_ticks == 10


def test_enemies_and_pickups_pass_over_the_fallen(party):
    game = party(
        {"prefab": "seek_zom", "position": [260, 150], "after": 0.1},
        {"prefab": "medkit", "position": CORNERS[0], "after": 0.1},
        players=2,
    )
    kill(game, 0)
    game.step(60)
    found = {entity["prefab"]: entity for entity in game.state()["entities"]}
    assert found["seek_zom"]["x"] > 300
    assert "medkit" in found
    assert (each(game, "health"), game.progress.counts["deaths"]) == ([0, 100], 1)


def test_the_game_is_lost_when_all_are_down_and_not_before(party):
    game = party()
    kill(game, 0, 3)
    assert game.status == "playing"
    kill(game, 1, 2)
    assert game.status == "lost"


def test_lives_are_each_players_own_and_a_new_one_begins_by_a_distant_friend(party):
    game = party(players=2, player={"lives": 2, "position": [100, 100]}, size=[4000, 720])
    put(game, 0, 3000, 300)
    kill(game, 1)
    assert (each(game, "lives"), places(game)[1]) == ([2, 1], (3000, 300))


def test_the_end_of_a_stage_revives_the_fallen(party):
    game = party(players=2, stages=[{"until": {"seconds": 0.1}}, {}])
    kill(game, 1)
    game.step(6)
    assert each(game, "down") == [False, False]


@pytest.mark.parametrize(
    ("players", "count", "health", "lone"), [(1, 4, 100, 100), (2, 6, 120, 180), (4, 10, 160, 400)]
)
def test_more_players_meet_more_and_tougher_enemies(party, players, count, health, lone):
    game = party(
        {"prefab": "dummy", "count": 4},
        {"prefab": "dummy"},
        players=players,
        legend={"d": "dummy"},
        map=["d"],
        size=[1280, 720],
    )
    healths = game.world.columns(Enemy, Health)[Health].maximum.tolist()
    assert healths == pytest.approx([lone, *[health] * count, lone])


def test_a_door_that_shuts_brings_the_friend_who_was_left_outside(party):
    game = party(
        players=2,
        apart=False,
        stages=[],
        map=["#########", "#@..D...#", "#...#...#", "#########"],
        legend={"D": "gate"},
        prefabs={"gate": {"solid": {}, "door": {"flag": "open"}}},
        areas={"inside": {"cells": [6, 1, 2, 2]}},
        triggers=[
            {"when": "start", "do": [{"set": "open"}]},
            {"when": {"enter": "inside"}, "do": [{"clear": "open"}]},
        ],
    )
    game.step(3)
    put(game, 1, 280, 80)
    game.step(3)
    assert places(game) == [(280, 80)] * 2


@pytest.mark.parametrize("seat", SEATS)
def test_each_picks_their_own_upgrade_and_the_stage_waits_for_all(party, seat):
    game = party(**FREE_CHOICE)
    game.step(40)
    wanted = each(game, "offer")[seat][1]
    game.tap("down", seat)
    game.tap("fire", seat)
    game.step()
    assert [getattr(part(game, other, Perks), wanted) for other in SEATS] == only(seat, 0.5, 0)
    assert ([len(offer) for offer in each(game, "offer")], game.state()["stage"]) == (only(seat, 0, 3), 1)
    for other in SEATS:
        game.tap("choose_1", other)
    game.step()
    assert game.state()["stage"] == 2


def test_a_menu_ignores_the_fire_key_at_first_and_its_player_stands_still(party):
    game = party(**FREE_CHOICE)
    game.step(7)
    game.tap("fire", 1)
    game.press("left", 1)
    game.step(5)
    assert (len(each(game, "offer")[1]), places(game), game.events_of(Fired)) == (3, CORNERS, [])


@pytest.mark.parametrize("seat", SEATS)
def test_each_has_their_own_shop_and_works_it_with_a_stick(party, seat):
    game = party(**SHOP)
    game.step(40)
    first, second = each(game, "offer")[seat]
    game.tap("dash", seat)
    for tilt in (0.7, 1, 0):
        game.axis("move", 0, tilt, seat)
    game.tap("fire", seat)
    game.step()
    assert (each(game, "items"), each(game, "coins")) == (only(seat, [second], []), only(seat, 20, 30))
    assert [shop["locked"] for shop in each(game, "shop")] == only(seat, [first], [])
    for action in ("down", "fire", "down", "fire"):
        game.tap(action, seat)
    game.step()
    assert (each(game, "coins"), [shop is None for shop in each(game, "shop")]) == (
        only(seat, 18, 30),
        only(seat, True, False),
    )


@pytest.mark.parametrize("cards", [FREE_CHOICE, SHOP])
def test_one_who_is_ready_waits_only_while_the_rest_are_busy(party, cards):
    game = party(**cards, coop={"wait_seconds": 1})
    game.step(100)
    game.tap("ready" if "shop" in cards else "choose_1", 2)
    game.step(30)
    game.tap("down", 0)
    game.step(59)
    assert game.state()["stage"] == 1
    game.step()
    assert (game.state()["stage"], each(game, "offer")) == (2, [[]] * 4)


def test_a_coin_pays_every_friend_what_one_alone_would_have_earned(party):
    coin = {"pickup": {}, "coins": 6, "position": CORNERS[1]}
    game = party(players=2, **SHOP | {"stages": [{"spawn": [coin]}]})
    game.step()
    assert [part(game, seat, Inventory).coins for seat in (0, 1)] == [34, 34]


def test_each_carries_their_own_into_the_next_level(party):
    game = party({"prefab": "shotgun", "position": CORNERS[2]})
    kill(game, 3)
    carried = game.mode.carrying.take(game, ("guns", "health", "lives"))
    later = party(**carried | {"player": {"lives": 3}})
    assert (each(later, "gun"), each(later, "health")) == (only(2, "Shotgun", "Pistol"), only(3, 50, 100))
    assert each(later, "lives") == [1] * 4


def test_a_seats_bot_plays_that_seat_alone_and_revives_a_friend(party):
    game = party(players=2)
    kill(game, 0)
    game.attach(game.mode.seating.bot(game, 1))
    game.step(400)
    assert each(game, "down") == [False, False]
    assert {command.player for _, command in game.journal} == {1}


def test_one_player_is_the_first_of_the_players():
    with Game(load_level("zomzom/classic"), 1) as game:
        assert game.state()["players"] == [game.state()["player"]]
