"""A pytest kit for Fivefold. Opt in with `pytest_plugins = ["game.testing"]` in your top `conftest.py`."""

import pytest

pytest_plugins = ["game.testing.fixtures", "game.testing.display"]
pytest.register_assert_rewrite(*pytest_plugins)
