import gc
import tracemalloc

import pytest

from components.core.commands import Move
from game.journal import Journal

ENTRIES = [(tick, Move(tick / 7, 1.0)) for tick in range(700)]


@pytest.mark.parametrize(
    "place",
    [
        0,
        255,
        256,
        699,
        -1,
        slice(None),
        slice(300, None),
        slice(10, 520),
        slice(700, None),
        slice(None, None, -3),
    ],
)
def test_a_packed_journal_reads_as_the_list_did(place):
    journal = Journal()
    for entry in ENTRIES:
        journal.append(entry)
        journal.pack()
    assert journal[place] == ENTRIES[place]
    assert (len(journal), list(journal)) == (700, ENTRIES)


def test_a_long_game_keeps_its_commands_small(play):
    game = play("blocks/practice")
    tracemalloc.start()
    try:
        for tick in range(5000):
            game.move(tick / 7, tick / 3)
            game.step()
        gc.collect()  # Empties Python's free lists, which count as held.
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert game.journal[4999] == (4999, Move(4999 / 7, 4999 / 3))
    assert held < 5000 * 80
