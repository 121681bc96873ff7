"""The rules of a battle, apart from `BattleResolution`, and their helpers."""
