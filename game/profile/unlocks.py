"""Which choices of a level's options the player's wins have yet to open."""

from game.level import Level
from game.level.model import LevelOption, OptionChoice
from game.level.options import is_open
from game.profile.keys import address_in, choices_in
from game.profile.records import Records


def locked_choices(level: Level, records: Records) -> list[tuple[LevelOption, OptionChoice]]:
    """A level with no file keeps no results, so nothing in it is locked."""
    defaults = {option.name: option.choices[0].name for option in level.options}
    wins = [
        defaults | choices_in(key)
        for key, record in records.levels.items()
        if record.won and address_in(key) == level.address
    ]
    every = [(option, choice) for option in level.options for choice in option.choices]
    return [(option, choice) for option, choice in every if level.address and not is_open(choice, wins)]


def how_to_unlock(level: Level, choice: OptionChoice) -> str:
    needed = [
        each.title
        for option in level.options
        for each in option.choices
        if (option.name, each.name) in (choice.unlocked_by or ())
    ]
    return f"Win with {' and '.join(needed)} to unlock." if needed else "Win once to unlock."
