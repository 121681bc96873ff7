"""The limits on what a level may ask for. Past one, it is refused at once."""


class Limit(int):
    """A figure that a fault calls by name. Give it to `Field` as `le` or `max_length`."""

    sentence: str

    def named(self, sentence: str) -> "Limit":
        self.sentence = sentence
        return self


MAX_FILE_MEGABYTES = 8
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024
MAX_NESTING = 64
MAX_INHERITANCE = 32
MAX_ENTITIES = Limit(100_000).named("The entity limit is 100,000.")
MAX_GRID = Limit(1_000).named("The grid limit is 1,000 by 1,000.")
# Solid things that cover one point of an arena.
MAX_WALL_DEPTH = 64
# Summed over an arena's moving bodies: the walls that each could touch within a tick.
MAX_WALLS_IN_REACH = 4_000_000
# Summed over a battlefield's terrain that is larger than a cell: the cells that each covers.
MAX_TERRAIN_CELLS = 1_000_000
# Entries with random places that follow a new wall, in one stage of an arena.
MAX_SURVEYS = 250
MAX_IMAGE = 8_192
MAX_OPTIONS = 8
MAX_CHOICES = 32
MAX_OPTION_NAME = 40
# With more combinations of choices than this, `check` tries each choice only beside the others' defaults.
MAX_COMBINATIONS_CHECKED = 64
# Of a share code's text, and of what it unpacks to.
MAX_CODE_MEGABYTES = 8
MAX_CODE_BYTES = MAX_CODE_MEGABYTES * 1024 * 1024
MAX_PACK_MEGABYTES = 256
MAX_PACK_BYTES = MAX_PACK_MEGABYTES * 1024 * 1024
MAX_PACK_FILES = 10_000
MAX_PACK_LEVELS = 500
# Of a path in a pack: its characters, and its parts.
MAX_PACK_PATH = 160
MAX_PACK_DEPTH = 12
# A file with more faults than this is no level at all, and the rest would help nobody.
MAX_FAULTS = 100


def too_many_entities(count: int) -> str:
    """The fault of a level that asks for `count` entities, when that is above `MAX_ENTITIES`."""
    return f"This makes {count:,} entities. {MAX_ENTITIES.sentence}"


def grid_too_large(width: int, height: int) -> str:
    """The fault of a grid with a side above `MAX_GRID`."""
    return f"This grid is {width:,} by {height:,}. {MAX_GRID.sentence}"
