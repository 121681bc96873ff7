import json

import pytest

from game.cli import main
from game.playtest.intervals import wilson_interval

# Guards cannot answer archers who outrange them, and archers on guard never meet.
ARENA = {
    "mode": "battle",
    "size": [14, 3],
    "starts": [[0, 0, 1, 3], [13, 0, 1, 3]],
    "armies": [{"name": name, "robots": [{"count": 2}, {"prefab": "archer"}]} for name in ("A", "B")],
    "max_rounds": 30,
}


@pytest.fixture
def tournament(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "arena.json").write_text(json.dumps(ARENA), encoding="utf-8")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(["tournament", "--map", "arena.json", *arguments])
        return stop.value.code, *capsys.readouterr()

    return run


def test_the_ranking_does_not_depend_on_the_number_of_workers(tournament):
    one, two = (tournament("charge", "guard", "kite", "--seeds", "2", "--json", "--workers", n) for n in "12")
    assert one == two
    result = json.loads(one[1])
    rows = result["ranking"]
    assert result["games"] == 12
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)
    assert sum(row["won"] for row in rows) == sum(row["lost"] for row in rows) > 0
    assert all(row["interval"][0] <= row["score"] <= row["interval"][1] and row["games"] == 8 for row in rows)


def test_files_take_part_and_their_faults_are_told(tournament, tmp_path):
    (tmp_path / "broken.py").write_text("def act(robot):\n    return 1 / 0\n", encoding="utf-8")
    (tmp_path / "rush.json").write_text('{"extends": "charge", "spacing": 0}', encoding="utf-8")
    status, out, _ = tournament("broken.py", "rush.json", "--seeds", "1", "--workers", "1")
    assert status == 0
    assert " 1  rush.json   100%" in out
    assert "broken.py lost turns in 2 of its battles, first at broken.py:2: ZeroDivisionError" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chrage", "kite"], 'Did you mean "charge"?'),
        (["gone.py", "kite"], "gone.py: there is no such file"),
        (["--map", "battle/classic"], "battle/classic: a tournament map is a battle level with two armies"),
    ],
)
def test_what_cannot_take_part_is_refused(tournament, arguments, message):
    status, out, err = tournament(*arguments)
    assert (status, out) == (1, "")
    assert message in err


def test_the_interval_is_wilsons():
    assert wilson_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
