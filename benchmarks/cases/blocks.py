"""Pieces placed a second. Every side gets the same pieces and the same keys, which the bot chose earlier."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from benchmarks.bench import Bench, in_turns, peer, require
from benchmarks.measurements import Measurement, compared
from components.blocks.play import Skill
from components.core.commands import Press
from game import Game
from game.level import Level
from game.modes.blocks.bot import BlocksBot

PIECES, TURNS = 400, 21
_TITLE = "Blocks, a piece a tick"
# The speed stays at the first level's, so that the keys alone decide where a piece goes.
_LEVEL = {"mode": "blocks", "rules": {"extends": "modern", "lines_per_level": 0}, "hold": False}


class BotScript(NamedTuple):
    level: Level
    pieces: list[str]
    taps: list[list[str]]
    lines: int
    # Top first, whether each cell is filled at the end.
    board: list[list[bool]]


def bot_script(bench: Bench, pieces: int = PIECES) -> BotScript:
    level, names = bench.level(_LEVEL), []
    taps: list[list[str]] = [[] for _ in range(pieces)]
    with Game(level, seed=1) as game:
        game.attach(BlocksBot(game, Skill()))
        for _ in range(pieces):
            names.append(game.state()["piece"]["name"])
            game.step()
        for tick, command in game.journal:
            if isinstance(command, Press):
                taps[tick].append(command.action)
        require(game.state()["lines"] > pieces / 3, "the bot has cleared too few lines")
        return BotScript(level, names, taps, game.state()["lines"], _board(game))


def our_rate(bench: Bench, script: BotScript) -> float:
    with Game(script.level, seed=1) as game:

        def play() -> None:
            for taps in script.taps:
                for action in taps:
                    game.tap(action)
                game.step()

        rate = _rate(bench, play, script)
        require(_board(game) == script.board and game.state()["lines"] == script.lines, "our board differs")
    return rate


def beside_tetris(bench: Bench) -> Iterator[Measurement]:
    tetris, script = peer("tetris"), bot_script(bench)
    move = tetris.Move
    moves = {
        "left": move.left(),
        "right": move.right(),
        "rotate_cw": move.rotate(1),
        "rotate_ccw": move.rotate(-1),
        "rotate_180": move.rotate(2),
        "soft_drop": move.soft_drop(),
        "hard_drop": move.hard_drop(),
    }

    def their_rate() -> float:
        game = tetris.BaseGame(queue=[tetris.PieceType[name] for name in script.pieces], seed=1)

        def play() -> None:
            for taps in script.taps:
                for action in taps:
                    game.push(moves[action])
                game.tick()

        rate = _rate(bench, play, script)
        board = [[bool(cell) for cell in row] for row in game.board[-len(script.board) :]]
        require(game.playing and board == script.board, "the board of tetris differs from ours")
        return rate

    ours, theirs = in_turns(TURNS, partial(our_rate, bench, script), their_rate)
    note = f"{sum(map(len, script.taps)) / PIECES:.1f} taps a piece; both end with the same board"
    yield compared(_TITLE, ours, "tetris", theirs, unit="pieces/s", times_faster=2, note=note)


def beside_botris(bench: Bench) -> Iterator[Measurement]:
    botris, script = peer("botris.engine"), bot_script(bench)
    move = botris.Move
    moves = {
        "left": [move.move_left],
        "right": [move.move_right],
        "rotate_cw": [move.rotate_cw],
        "rotate_ccw": [move.rotate_ccw],
        "rotate_180": [move.rotate_cw, move.rotate_cw],
        "soft_drop": [move.drop],
        "hard_drop": [move.hard_drop],
    }
    played = [each for taps in script.taps for action in taps for each in moves[action]]

    def their_rate() -> float:
        game = botris.TetrisGame()
        game.queue = deque(getattr(botris.Piece, name) for name in script.pieces)
        game.current = game.next_piece()

        def play() -> None:
            for each in played:
                game.execute_move(each)

        rate = _rate(bench, play, script)
        board = [[cell is not None for cell in row] for row in reversed(game.board) if any(row)]
        require(board == list(filter(any, script.board)), "the board of botris differs from ours")
        return rate

    ours, theirs = in_turns(TURNS, partial(our_rate, bench, script), their_rate)
    note = "it has no gravity, lock delay or held keys"
    yield compared(_TITLE, ours, "botris-interface", theirs, unit="pieces/s", note=note)


def _rate(bench: Bench, play: Callable[[], None], script: BotScript) -> float:
    return 1000 * len(script.pieces) / bench.milliseconds(play)


def _board(game: Game) -> list[list[bool]]:
    return [[cell != "." for cell in row] for row in game.state()["board"]]
