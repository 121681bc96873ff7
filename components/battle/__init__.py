"""The data of a battle: cells and directions, the field, robots, armies and strategies."""
