"""How Battle looks and sounds."""

from game.ui.modes.battle.view import BattleView

VIEW = BattleView
