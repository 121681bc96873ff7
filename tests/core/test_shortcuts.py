"""Large crowds take quicker ways, and each must give just what the plain way gives."""

import heapq

import numpy as np
import pytest

from game import Game, load_level
from systems.arena.navigation import wall_sliding
from systems.arena.navigation.distance_field import totals_to
from systems.core.rng import Rng
from systems.geometry.broad_phase import Boxes, overlapping


def dijkstra(costs, goal):
    totals, queue = {}, [(0, goal)]
    while queue:
        total, (row, column) = heapq.heappop(queue)
        if (row, column) not in totals:
            totals[row, column] = total
            for node in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
                if 0 <= node[0] < costs.shape[0] and 0 <= node[1] < costs.shape[1]:
                    heapq.heappush(queue, (total + int(costs[node]), node))
    return [[totals[row, column] for column in range(costs.shape[1])] for row in range(costs.shape[0])]


@pytest.mark.parametrize("shape", [(2, 2), (9, 31), (101, 123), (3, 4000)])
def test_sweeps_find_the_totals_that_dijkstra_finds(shape):
    draws = Rng(1).randoms(shape[0] * shape[1]).reshape(shape)
    costs, goal = np.select([draws < 0.2, draws < 0.3], [10_000_000, 200], 1), (shape[0] // 3, shape[1] - 1)
    assert totals_to(costs, goal).tolist() == dijkstra(costs, goal)


@pytest.mark.parametrize(
    ("few", "many", "extent", "giants"),
    [
        (1, 3000, 300, 0),
        (200, 3000, 2000, 0),
        (900, 1100, 2000, 0.01),
        (400, 2500, 30, 0),
        (300, 400, 1e6, 0.1),
    ],
)
def test_the_grid_finds_the_boxes_that_comparing_all_finds(few, many, extent, giants):
    x, y, across, down, luck = Rng(few).randoms(5 * (few + many)).reshape(5, -1)
    # Whole numbers, so that many boxes only just touch. The few keep to the middle.
    x[:few], size = 0.4 + x[:few] / 5, np.where(luck < giants, extent / 8, 16)
    x, y, across, down = boxes = Boxes(*np.rint([x * extent, y * extent, across * size, down * size]))
    meet = (abs(x[:few, None] - x) <= across[:few, None] + across) & (
        abs(y[:few, None] - y) <= down[:few, None] + down
    )
    meet[:, :few] = False
    found = np.transpose(overlapping(boxes, np.arange(few), np.arange(few, few + many)))
    assert meet.any()
    assert sorted(found.tolist()) == np.argwhere(meet).tolist()


def test_sieving_a_horde_spares_no_body_its_wall(monkeypatch):
    walls = [
        {"prefab": "wall", "position": [x, y], "shape": shape}
        for x in range(5, 900, 170)
        for y, shape in (
            (8, {"radius": 21}),
            (200, {"width": 2, "height": 90}),
            (470, {"width": 70, "height": 33}),
        )
    ]
    crowd = [
        {"prefab": "a_zom", "count": 60, "roam": {"speed": {"between": [50, 3000]}}},
        {"prefab": "zombie", "count": 60, "shape": {"radius": {"between": [3, 18]}}, "spread": {}},
        {"prefab": "zombie", "count": 2, "shape": {"radius": 50}},
    ]
    level = load_level(
        {"mode": "zomzom", "size": [900, 600], "fixtures": walls, "stages": [{"spawn": crowd}]}
    )

    def played(sieved_from):
        monkeypatch.setattr(wall_sliding, "_MANY_BODIES", sieved_from)
        with Game(level, seed=1) as game:
            game.step(60)
            return game.hash, game.events_of(wall_sliding.Bumped)

    plain = played(10**9)
    assert len(plain[1]) > 100
    assert played(0) == plain
