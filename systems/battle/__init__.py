"""The rules of a battle, apart from `BattleResolution`, and what they work from."""
