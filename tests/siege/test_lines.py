from components import Health
from components.arena.player import Player

PRIMED = ["XX....", "......", "..CC..", "..CC..", "X.....", ".....X"]


def test_a_full_row_clears_pays_and_moves_nothing(site):
    siege = site(PRIMED)
    siege.build(3, 0)
    assert siege["ground"] == ["......", *PRIMED[1:]]
    assert (siege["lines"], siege["score"], siege["pieces"]) == (1, 100, 3)


def test_a_row_and_a_column_at_once_score_four_times_as_much(site):
    siege = site(["XX....", ".....X", "..CC.X", "..CC.X", ".....X", ".....X"])
    siege.build(3, 0)
    assert "X" not in "".join(siege["ground"])
    assert (siege["lines"], siege["score"]) == (2, 400)


def test_a_line_through_the_core_or_a_rock_never_clears(site):
    siege = site(["#X....", "......", "..CC..", "..CC..", "......", "......"])
    siege.build(3, 0)
    assert (siege["ground"][0], siege["lines"]) == ("#XXXXX", 0)


def test_the_blast_kills_enemies_near_it_and_spares_the_rest(site):
    siege = site(PRIMED, masonry={"kills_per_piece": 4}, player={"position": [520, 250]})
    siege.nightfall()
    near = [siege.put("zombie", column, -2) for column in range(1, 5)]
    far = siege.put("zombie", 3, -5)
    siege.build(3, 0)
    siege.game.step(20)
    assert [zombie in siege.world for zombie in (*near, far)] == [False] * 4 + [True]
    assert siege["cores"][0]["health"] == 600
    assert siege.world.query(Player, Health)[0][1][1].current == 100
    # The piece that was spent, one for the line, and one for four kills.
    assert siege["pieces"] == 3 - 1 + 1 + 1
    assert siege["score"] == 100 + 4 * (10 + 20)


def test_lines_can_be_the_goal(site):
    siege = site(PRIMED, goal={"lines": 1})
    siege.build(3, 0)
    assert siege["status"] == "won"
