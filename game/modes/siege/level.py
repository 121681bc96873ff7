"""A level of Siege."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from components import Health, Position
from components.arena.combat import Blast, Solid
from components.arena.party import Coop, Party
from components.arena.player import Ammo, Dash, Gun, Perks
from components.arena.roles import Arena, Resets
from components.arena.stages import Stages
from components.battle.robot import Robot
from components.core.prefab import PrefabName
from components.declare import Field
from components.siege.play import Salvage
from components.siege.rules import LARGEST_GROUND, Masonry, Scavenging, SiegeCondition
from components.well.well import Square
from game.arena.checks import component_faults
from game.arena.level import ArenaLevel
from game.arena.parts import ARENA_COMPONENTS, PlayerStart, team_of
from game.arena.winning import caption_warnings, winning_warnings
from game.level import Default, Finding, KeyPath, row_faults
from game.level.maps import Character
from game.level.wording import shown
from game.modes.siege.ground import CORE, PLAIN_GROUND, cells_marked, ground_faults
from game.modes.siege.parts import Assault, Garrison, Night, Versus, WorkshopPlan
from systems.arena.factory import is_enemy
from systems.builder.polyominoes import cells_of, is_connected

USUAL_CELLS = (28, 20)
_LARGEST_PIECE = 5
_TETROMINOES = {
    "I": ["XXXX"],
    "L": ["..X", "XXX"],
    "T": [".X.", "XXX"],
    "S": [".XX", "XX."],
    "Z": ["XX.", ".XX"],
    "J": ["X..", "XXX"],
    "O": ["XX", "XX"],
}
_PLAIN_NIGHT = [{"pieces": 10, "spawn": [{"prefab": "ghoul", "count": 4, "every": 4, "times": 3}]}]


class SiegeLevel(ArenaLevel):
    """A core to wall in by day and defend by night."""

    # The right button turns pieces, so there is no dash.
    components = (*(kind for kind in ARENA_COMPONENTS if kind is not Dash), Robot, Salvage)

    goal: Annotated[SiegeCondition | None, Field(description="The game is won when this holds.")] = None
    lose: Annotated[
        SiegeCondition | None, Field(description="The game is lost when this holds. `goal` is judged first.")
    ] = None
    size: Annotated[
        tuple[Annotated[float, Field(ge=1, le=20_000)], Annotated[float, Field(ge=1, le=20_000)]] | None,
        Field(description="The arena's width and height in pixels. By default the map's, or 28 by 20 cells."),
    ] = None
    player: Annotated[
        PlayerStart, Default({}), Field(description="The player's components. They start by the centre.")
    ]
    stages: Annotated[
        tuple[Night, ...],
        Default(_PLAIN_NIGHT),
        Field(min_length=1, description="The nights, each after a day. Living through the last one wins."),
    ]
    cell_size: Annotated[
        float, Field(ge=20, le=1000, description="The side of a mino, and of a cell of `map`, in pixels.")
    ] = 40.0
    ground: Annotated[
        tuple[str, ...],
        Field(description="The building ground, as rows: `.` is free, `X` a wall, `#` a rock and `C` core."),
    ] = PLAIN_GROUND
    ground_at: Annotated[
        tuple[Annotated[int, Field(ge=0, le=1000)], Annotated[int, Field(ge=0, le=1000)]] | None,
        Field(description="The arena's cell for the ground's top left corner. By default it is centred."),
    ] = None
    core: Annotated[
        PrefabName, Field(description="What each block of `C` is. It must be `solid`, with `health`.")
    ] = "core"
    shapes: Annotated[
        Mapping[Character, tuple[str, ...]],
        Default(_TETROMINOES),
        Field(description="Each piece's letter, and its rows of `X` and `.`, at most 5 by 5."),
    ]
    bag: Annotated[
        str,
        Field(max_length=100, description="The letters in each shuffled bag. By default, each shape once."),
    ] = ""
    queue: Annotated[str, Field(max_length=1000, description="The letters of the first pieces dealt.")] = ""
    masonry: Annotated[Masonry, Default({}), Field(description="Walls, and what full lines do and pay.")]
    garrison: Annotated[Garrison, Default({}), Field(description="The robots that enclosed ground earns.")]
    salvage: Annotated[Scavenging, Default({}), Field(description="The stacks that each dawn brings.")]
    workshop: Annotated[
        WorkshopPlan, Default({}), Field(description="Robots, goods and tools that pieces can be spent on.")
    ]
    coop: Annotated[
        Coop,
        Default({"more": 0.2, "tougher": 0.1}, merges=True),
        Field(description="What changes when several play. The castle does not grow, so enemies grow less."),
    ]
    versus: Annotated[
        Versus | None, Field(description="Gives each of two players a castle of their own.")
    ] = None
    coach: Annotated[bool, Field(description="Whether to show the player where the next piece could go.")] = (
        False
    )

    @property
    def arena(self) -> Arena:
        columns, rows = self.map_size if self.map else USUAL_CELLS
        size = self.size or (columns * self.cell_size, rows * self.cell_size)
        return Arena(*size, self.cell_size, team_of(self.player.recipe) or Arena().side)

    @property
    def arena_cells(self) -> Square:
        return int(self.arena.width // self.cell_size), int(self.arena.height // self.cell_size)

    @property
    def ground_size(self) -> Square:
        return max(map(len, self.ground), default=0), len(self.ground)

    @property
    def ground_corner(self) -> Square:
        (columns, rows), (width, height) = self.arena_cells, self.ground_size
        columns //= 2 if self.versus else 1
        return self.ground_at or ((columns - width) // 2, (rows - height) // 2)

    @property
    def grounds(self) -> list[tuple[tuple[str, ...], Square]]:
        """Each castle's rows, and the arena's cell of its top left corner."""
        left, top = self.ground_corner
        mirror = (
            tuple(row[::-1] for row in self.ground),
            (self.arena_cells[0] - left - self.ground_size[0], top),
        )
        return [(self.ground, (left, top)), mirror][: 2 if self.versus else 1]

    @property
    def party(self) -> Party | None:
        return Party(2, self.coop, rivals=True) if self.versus else super().party

    @property
    def can_be_won(self) -> bool:
        """Rivals have no goal to prove: one of them wins however they play."""
        return self.versus is None and super().can_be_won

    def staged(self) -> Stages:
        nights = tuple(replace(night, spawn=tuple(self._placed(night))) for night in self.stages)
        return ArenaLevel.staged(replace(self, stages=nights))

    def _placed(self, night: Night) -> Iterator[Assault]:
        for assault in night.spawn:
            yield from assault.for_rivals(self.arena) if self.versus else [assault.placed(self.arena)]

    def check_versus(self) -> Iterator[Finding]:
        if not self.versus:
            return
        needs: list[tuple[KeyPath, object, str]] = [
            (("players",), self.players != 2, 'needs "players": 2'),
            (("repeat",), self.repeat is None, 'needs "repeat", since it goes on until a core falls'),
            (("goal",), self.goal, 'has no "goal": a fallen core decides it'),
            (("lose",), self.lose, 'has no "lose": a fallen core decides it'),
            (("salvage",), self.salvage.stacks, 'has no salvage. Write "salvage": {"stacks": 0}'),
            (("workshop",), self.workshop != WorkshopPlan(), 'has no "workshop"'),
            (("coach",), self.coach, 'has no "coach"'),
            (
                ("ground_at" if self.ground_at else "ground",),
                2 * (self.ground_corner[0] + self.ground_size[0]) > self.arena_cells[0],
                "needs its ground in the left half of the arena",
            ),
        ]
        for number, night in enumerate(self.stages):
            needs.append((("stages", number, "widen"), night.widen, 'cannot "widen"'))
            needs += [
                (
                    ("stages", number, "spawn", at),
                    Position in each.recipe.parts,
                    'mirrors each wave, so give a "side" or an "area"',
                )
                for at, each in enumerate(night.spawn)
            ]
        yield from ((path, f'A level with "versus" {words}.') for path, wrong, words in needs if wrong)
        if not is_enemy(
            self.prefabs[self.versus.send].parts, team_of(self.prefabs[self.versus.send]), self.arena.side
        ):
            yield (
                ("versus", "send"),
                f'{shown(self.versus.send)} is no enemy. It needs "health", and cannot be "solid".',
            )

    def check_ground(self) -> Iterator[Finding]:
        yield from list(row_faults("ground", self.ground)) or ground_faults(self.ground)

    def check_ground_fits(self) -> Iterator[Finding]:
        (columns, rows), (width, height), (left, top) = self.arena_cells, self.ground_size, self.ground_corner
        if min(left, top) < 0 or left + width > columns or top + height > rows:
            key = "ground_at" if self.ground_at else "ground"
            yield (
                (key,),
                f"The ground, {width} by {height}, sticks out of the arena, {columns} by {rows} cells.",
            )
        elif max(columns, rows) > 200:
            yield (
                ("size" if self.size else "map",),
                f"An arena is at most 200 by 200 cells, not {columns} by {rows}.",
            )

    def check_widening(self) -> Iterator[Finding]:
        (columns, rows), (width, height), (left, top) = self.arena_cells, self.ground_size, self.ground_corner
        margin = min(left, top, columns - left - width, rows - top - height)
        room, wanted = max(min(margin, (LARGEST_GROUND - max(width, height)) // 2), 0), 0
        for number, night in enumerate(self.stages):
            wanted += night.widen
            if wanted > room:
                message = f"The ground has room to widen by {room} in all, and this makes {wanted}."
                yield ("stages", number, "widen"), message
                return

    def check_map_leaves_ground(self) -> Iterator[Finding]:
        built = {
            (left + x, top + y)
            for rows, (left, top) in self.grounds
            for x, y in cells_marked(rows, f"X#{CORE}")
        }
        for column, row, prefab in self.map_cells():
            if (column, row) in built and not self.is_player(prefab):
                yield ("map", row, column), '"ground" already has something in this cell.'

    def check_shapes(self) -> Iterator[Finding]:
        if not self.shapes:
            yield ("shapes",), '"shapes" is empty. Draw at least one piece.'
        for letter, rows in self.shapes.items():
            if set("".join(rows)) - set("X.") or not cells_of(rows):
                yield ("shapes", letter), 'Draw a piece with "X" and ".", and at least one "X".'
            elif max(len(rows), *map(len, rows)) > _LARGEST_PIECE:
                yield ("shapes", letter), f"A piece is at most {_LARGEST_PIECE} by {_LARGEST_PIECE} cells."
            elif not is_connected(cells_of(rows)):
                yield ("shapes", letter), "The minos of a piece must join side to side."

    def check_letters(self) -> Iterator[Finding]:
        for key, letters in (("bag", self.bag), ("queue", self.queue)):
            for letter in sorted(set(letters) - set(self.shapes)):
                known = ", ".join(self.shapes)
                yield (key, letters.index(letter)), f"{shown(letter)} is not a piece. There are {known}."

    def check_roles(self) -> Iterator[Finding]:
        yield from self._role_faults(("core",), self.core, solid=Solid, health=Health)
        yield from self._role_faults(("masonry", "wall"), self.masonry.wall, solid=Solid)
        yield from self._role_faults(("masonry", "blast"), self.masonry.blast, blast=Blast)
        for index, rank in enumerate(self.garrison.robots):
            path = ("garrison", "robots", index, "prefab")
            yield from self._role_faults(path, rank.prefab, robot=Robot, health=Health)
        for index, offer in enumerate(self.workshop.robots):
            at: KeyPath = ("workshop", "robots", index)
            yield from self._role_faults((*at, "prefab"), offer.prefab, robot=Robot, health=Health)
            for place, tier in enumerate(offer.upgrades):
                tier_at = (*at, "upgrades", place, "prefab")
                yield from self._role_faults(tier_at, tier.prefab, robot=Robot, health=Health)

    def _role_faults(self, path: KeyPath, prefab: str, **needed: type) -> Iterator[Finding]:
        recipe = self.prefabs[prefab]
        for key, kind in needed.items():
            if kind not in recipe.parts:
                yield path, f'{shown(prefab)} needs "{key}" for this.'
        for key, kind in (("resets", Resets), ("solid", Solid), ("robot", Robot)):
            if kind in recipe.parts and key not in needed:
                yield path, f'{shown(prefab)} cannot have "{key}" for this.'
        for _, message in component_faults(recipe):
            yield path, f"{shown(prefab)} cannot be used for this. {message}"

    def check_salvage(self) -> Iterator[Finding]:
        gifts: dict[KeyPath, str] = {
            **{("salvage", "items", at): prefab for at, prefab in enumerate(self.salvage.items)},
            **{
                ("workshop", "goods", at, "prefab"): good.prefab
                for at, good in enumerate(self.workshop.goods)
            },
        }
        for path, prefab in gifts.items():
            if not {Salvage, Perks, Gun, Ammo} & self.prefabs[prefab].parts.keys():
                message = f'{shown(prefab)} has no "salvage", "perks", "gun" or "ammo" to give.'
                yield path, message

    def check_misplaced_components(self) -> Iterator[Finding]:
        for key, kind in (("robot", Robot), ("salvage", Salvage)):
            if kind in self.player.recipe.parts:
                yield ("player", key), f'The player cannot have "{key}".'
        for path, placement in self._placements():
            parts = placement.recipe.parts
            if Salvage in parts:
                yield path, 'What has "salvage" is only ever dealt at dawn. Name it in "salvage": "items".'
            if Robot in parts and (Solid in parts or Health not in parts):
                yield path, 'A "robot" needs "health", and cannot be "solid".'

    def warn_cannot_be_won(self) -> Iterator[Finding]:
        # A mod's systems may count toward a goal in ways of their own.
        if type(self) is SiegeLevel and not self.versus:
            yield from winning_warnings(self)

    def warn_captions(self) -> Iterator[Finding]:
        yield from caption_warnings(self)

    def warn_empty_nights(self) -> Iterator[Finding]:
        for number, night in enumerate(self.stages):
            if night.until.cleared and not night.spawn:
                yield ("stages", number), 'Nobody comes in this night, so it ends at once. Add "spawn".'
