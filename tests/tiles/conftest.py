import pytest


@pytest.fixture
def pond():
    """A puzzle of par 2: a red dot is buried, and belongs on the pond that lies on the lawn."""
    tiles = [
        {"name": "dot", "x": 40, "y": 40, "width": 20, "height": 20, "color": "red"},
        {"name": "lawn", "x": 0, "y": 0, "width": 100, "height": 100, "color": "green"},
        {"name": "pond", "x": 20, "y": 20, "width": 60, "height": 60, "color": "blue"},
    ]
    return {"mode": "tiles", "tiles": tiles, "target": ["lawn", "pond", "dot"]}
