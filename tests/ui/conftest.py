import pytest


@pytest.fixture
def arena():
    """An empty ZomZom arena, with one still zombie well away from the player."""
    return {"mode": "zomzom", "title": "Yard", "stages": [{"spawn": [ZOMBIE]}]}


ZOMBIE = {"prefab": "s_zom", "position": [300, 400], "roam": None, "health": 37}


@pytest.fixture
def no_trial(monkeypatch):
    """Keeps the editor from starting a process after each edit."""
    monkeypatch.setattr("game.ui.editor.proving.TRIAL_AFTER_SECONDS", float("inf"))


@pytest.fixture
def title(window):
    """The window, at the title screen."""
    from game.ui.menus.title import TitleScreen

    window.app.change_settings(less_motion=True)
    window.show(TitleScreen(window.app))
    window.frames(8)
    return window
