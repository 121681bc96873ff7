import pytest

from game import LevelError, load_level

CORE = ["....", ".CC.", "....", "...."]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"ground": ["...."] * 4}, "nothing to defend"),
        ({"ground": ["C..", "..."]}, "4 to 30 cells a side, not 3 by 2"),
        ({"ground": [*CORE[:3], "..?."]}, '"?" means nothing here'),
        ({"ground": [*CORE[:3], "XXXX"]}, "row is already full"),
        ({"ground": [*CORE[:2], ".C..", "...."]}, "filled rectangle"),
        ({"ground_at": [25, 0]}, "sticks out of the arena"),
        ({"ground": CORE, "map": ["....", ".#..", "....", "...."]}, "already has something"),
        ({"player": {"robot": {}}}, 'cannot have "robot"'),
        ({"fixtures": [{"prefab": "gem"}]}, "only ever dealt at dawn"),
        ({"queue": "IQ"}, '"Q" is not a piece'),
        ({"shapes": {"A": ["X.X"]}}, "must join side to side"),
        ({"masonry": {"wall": "ghoul"}}, '"ghoul" needs "solid"'),
        ({"garrison": {"robots": [{"prefab": "ghoul"}]}}, '"ghoul" needs "robot"'),
        ({"salvage": {"items": ["tree"]}}, 'has no "salvage"'),
        (
            {"stages": [{"spawn": [{"prefab": "ghoul", "side": "west", "rim": True}]}]},
            '"side" cannot go with',
        ),
    ],
)
def test_a_fault_names_its_cause(keys, words):
    with pytest.raises(LevelError) as caught:
        load_level({"mode": "siege"} | keys)
    assert words in str(caught.value)
