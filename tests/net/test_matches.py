"""Prediction, repair, stalls and coming back, on a simulated network."""

import pytest

from components import Controls
from game.net.guest import REDIAL_SECONDS
from game.net.host import EMPTY_SECONDS
from game.net.protocol import MOST_COMMANDS_A_TICK
from game.net.referee import STALL_SECONDS
from game.replay import library, read_replay, verify
from systems.blocks.locking import PieceLocked
from systems.blocks.playfield import playfields


@pytest.fixture
def pair(network):
    def start(**terms):
        net = network(**terms)
        ann, bob = net.join("Ann"), net.join("Bob")
        net.run_until(lambda: ann.match and bob.match)
        return net, ann, bob

    return start


def fidget(net, seconds, *guests):
    """Each taps a key every few frames, and drops a piece each second."""
    for frame in range(int(seconds * 60)):
        for number, guest in enumerate(guests):
            if (frame + 3 * number) % 7 == 0:
                turn = frame // 7
                guest.match.game.tap("hard_drop" if turn % 9 == 8 else ("left", "right")[turn // 9 % 2])
        net.frame()


def assert_all_agree(net, *guests, mismatches=0):
    net.run_until(lambda: all(guest.match.over for guest in guests))
    referee = net.host.referee
    assert [guest.match.game.hash for guest in guests] == [referee.game.hash] * len(guests)
    assert sum(guest.match.mismatches for guest in guests) == mismatches
    for recorder in (referee.recorder, *(guest.match.recorder for guest in guests)):
        assert verify(recorder.replay()) is None


def held(net, seat):
    return net.host.referee.game.world.single(Controls).players[seat].actions


def test_all_end_with_the_same_game_and_the_same_replay(pair):
    net, ann, bob = pair(last_tick=200)
    fidget(net, 3, ann, bob)
    assert_all_agree(net, ann, bob)
    assert ann.match.prediction.replayed > 100
    assert ann.match.recorder.replay() == bob.match.recorder.replay() == net.host.referee.recorder.replay()


def test_an_own_key_shows_in_the_next_frame_and_acts_in_that_very_tick(pair):
    net, _, bob = pair()
    net.run(1)
    game = bob.match.game
    before, tick = playfields(game.world)[1].piece.pose, game.tick
    game.tap("left")  # As a view sends it, for player 0.
    net.frame()
    assert playfields(game.world)[1].piece.pose != before
    net.run(1)
    assert [(at, each.player) for at, each in net.host.referee.game.journal] == [(tick, 1)] * 2


def test_play_keeps_full_speed(pair):
    net, ann, bob = pair()
    net.run(1)
    starts = [each.match.game.tick for each in (ann, bob)]
    fidget(net, 4, ann, bob)
    assert all(each.match.game.tick - start >= 239 for each, start in zip((ann, bob), starts, strict=True))


def test_each_event_is_shown_once_whoever_caused_it(pair):
    net, ann, bob = pair(last_tick=260)
    shown = []

    class Audience:
        def before_tick(self):
            pass

        def after_tick(self):
            shown.extend(event.player for event in ann.match.game.events_of(PieceLocked))

    ann.match.prediction.audience = Audience()
    fidget(net, 4, ann, bob)
    assert_all_agree(net, ann, bob)
    assert sorted(shown) == [0, 0, 0, 1, 1, 1]


def test_an_end_that_is_only_predicted_is_not_the_end(pair):
    net, ann, bob = pair()
    while ann.match.game.status == "playing":
        ann.match.game.tap("hard_drop")
        net.frame()
    assert not ann.match.over
    assert_all_agree(net, ann, bob)


def test_a_long_burst_of_commands_is_spread_over_ticks(pair):
    net, ann, bob = pair(last_tick=60)
    for _ in range(2 * MOST_COMMANDS_A_TICK):
        ann.match.game.tap("left")
    assert_all_agree(net, ann, bob)
    assert len(net.host.referee.game.journal) == 4 * MOST_COMMANDS_A_TICK


def test_nobody_can_restart_the_game_of_the_others(pair):
    net, ann, bob = pair(last_tick=40)
    ann.match.game.tap("restart")
    assert_all_agree(net, ann, bob)
    assert not net.host.referee.game.journal


@pytest.mark.parametrize("seconds_left", [3, 0.3])
def test_a_mismatch_is_repaired_and_leaves_a_replay(pair, seconds_left):
    net, ann, bob = pair(last_tick=70 + int(60 * seconds_left))
    net.run(1)
    for saved in (*bob.match.prediction._saved.values(), bob.match.game.save_state()):
        bob.match.game.load_state(saved)
        bob.match.game.progress.score += 5
        bob.match.prediction._saved[saved.tick] = bob.match.game.save_state()
    net.run_until(lambda: bob.match.mismatches)
    fidget(net, 1, ann, bob)
    assert_all_agree(net, ann, bob, mismatches=1)
    assert bob.match.report.parent == library.folder("crashes")
    assert verify(read_replay(bob.match.report)) is not None
    assert any(str(bob.match.report) in news for news in net.news)


def test_a_stalled_player_holds_the_rest_up_only_briefly_and_then_catches_up(pair):
    net, ann, bob = pair(last_tick=480)
    bob.match.game.press("left")
    net.run(1)
    assert held(net, 1) == ["left"]
    bob.link.stalled = bob.link.peer.stalled = True
    start = ann.match.game.tick
    net.run(5)
    assert ann.match.game.tick - start >= (5 - STALL_SECONDS) * 60
    assert ann.lobby.seats[1].stalled and held(net, 1) == []
    bob.link.stalled = bob.link.peer.stalled = False
    fidget(net, 2.5, ann, bob)
    assert not ann.lobby.seats[1].stalled
    assert abs(ann.match.game.tick - bob.match.game.tick) < 10
    assert_all_agree(net, ann, bob)


def test_a_player_whose_link_is_cut_comes_back_without_a_pause_for_the_rest(pair):
    net, ann, bob = pair(last_tick=300)
    fidget(net, 1, ann, bob)
    match, start = bob.match, ann.match.game.tick
    bob.link.cut()
    fidget(net, 3, ann, bob)
    assert ann.match.game.tick - start >= 170
    assert bob.match is match and "Bob is back." in net.news
    assert_all_agree(net, ann, bob)
    assert bob.match.recorder.replay() == ann.match.recorder.replay()


def test_one_who_is_cut_off_as_the_match_ends_still_gets_its_end(pair):
    net, ann, bob = pair(last_tick=30)
    bob.link.cut()
    assert_all_agree(net, ann, bob)


def test_a_new_run_takes_the_seat_that_it_had(network, monkeypatch, tmp_path):
    net = network()

    def join_from(home):
        monkeypatch.setenv("FIVEFOLD_HOME", str(tmp_path / home))
        return net.join()

    for guest in [join_from("first"), join_from("second")]:
        net.run(0.5)
        guest.link.cut()
        net.guests.remove(guest)
    assert [join_from("second").lobby.you, join_from("first").lobby.you] == [1, 0]


def test_a_new_run_takes_its_seat_from_a_link_that_is_silently_dead(pair):
    net, ann, bob = pair(last_tick=240)
    bob.link.stalled = bob.link.peer.stalled = True
    net.run(STALL_SECONDS + 0.5)
    again = net.join("Bob")
    net.run_until(lambda: again.match)
    assert again.match.seat == 1
    assert_all_agree(net, ann, again)


@pytest.mark.parametrize("room_for_the_past", [2**20, 10])
def test_a_spectator_comes_in_mid_game(pair, monkeypatch, room_for_the_past):
    monkeypatch.setattr("game.net.referee._MOST_PAST_BYTES", room_for_the_past)
    net, ann, bob = pair(last_tick=200)
    fidget(net, 1.5, ann, bob)
    assert "Every seat is taken" in net.join("Cy").farewell
    cy = net.join("Cy", spectates=True)
    net.run_until(lambda: cy.match)
    fidget(net, 1, ann, bob, cy)
    assert_all_agree(net, ann, bob, cy)
    assert cy.match.seat is None and cy.match.prediction.replayed == 0
    assert (cy.match.recorder.replay().origin is None) == (room_for_the_past > 10)


@pytest.mark.parametrize("politely", [True, False])
def test_when_the_host_goes_the_others_are_told_and_keep_a_sound_replay(pair, politely):
    net, ann, bob = pair()
    fidget(net, 1.5, ann, bob)
    final = net.host.referee.recorder.replay().commands
    if politely:
        net.host.close()
        net.host.update = lambda now: None
    else:
        net.host.update, net.host.admit = (lambda now: None), (lambda link, now: link.cut())
        ann.link.cut()
    net.run_until(lambda: ann.farewell, REDIAL_SECONDS + 1)
    assert ann.farewell == ("The host has left." if politely else "The connection to the host was lost.")
    replay = ann.match.recorder.replay()
    assert ann.match.over and replay.ticks > 60 and verify(replay) is None
    assert replay.commands == final[: len(replay.commands)]


def test_a_match_with_nobody_left_waits_only_for_those_who_were_lost(pair):
    net, ann, bob = pair()
    ann.leave()
    bob.link.cut()
    net.guests.clear()
    net.run(EMPTY_SECONDS - 1)
    assert net.host.playing
    net.run(2)
    assert not net.host.playing


def test_a_rematch_starts_when_all_ask_for_it(pair):
    net, ann, bob = pair(last_tick=20, seed=None)
    assert_all_agree(net, ann, bob)
    first = ann.match
    ann.set_ready(True)
    net.run(1)
    assert ann.match is first and [each.ready for each in bob.lobby.seats] == [True, False]
    bob.set_ready(True)
    net.run_until(lambda: ann.match.number == bob.match.number == 2)
    assert_all_agree(net, ann, bob)
