"""The number of players is level data."""

import json
from dataclasses import replace

import pytest

from game import Game, load_level, mode_named
from game.cli import main
from game.mode import Seating
from game.replay import Recorder, verify


def test_a_level_for_more_players_keeps_its_identity_and_replays(monkeypatch):
    seating = Seating(counts=lambda level: range(1, 3), keys=lambda level, players: {"versus": "player"})
    mode = replace(mode_named("blocks"), seating=seating)
    monkeypatch.setattr("game.seating.mode_named", lambda name: mode)
    with Game(load_level("blocks/marathon"), 1, players=2) as game:
        recorder = Recorder(game)
        game.tap("hard_drop", player=1)
        game.step(5)
        assert (game.players, game.level.id) == (2, "blocks/marathon")
        assert verify(recorder.replay()) is None


@pytest.mark.parametrize("players", [0, 2, True, "1"])
def test_a_number_that_a_level_does_not_take_is_refused(players):
    with pytest.raises(ValueError, match="This level is for 1 player, not"):
        Game(load_level("tiles/sandbox"), players=players)


def test_run_takes_a_number_of_players(capsys):
    with pytest.raises(SystemExit):
        main(["run", "blocks/sprint", "--players", "3", "--bot", "--ticks", "90", "--json"])
    assert [each["pieces"] > 0 for each in json.loads(capsys.readouterr().out)["players"]] == [True] * 3
    with pytest.raises(SystemExit, match="2"):
        main(["playtest", "blocks/sprint", "--players", "5"])
    assert "for 1 to 4 players, not 5" in capsys.readouterr().err
