"""Runs a CheckerBoard engine as a Hub engine, so that `boardcount draughts match` can play it.

Usage: checkerboard_host.py BOARDCOUNT LIBRARY [ENGINE COMMAND]...

LIBRARY is the engine's DLL or shared library, for version 2 of CheckerBoard's interface. It gets each ENGINE COMMAND,
such as "set hashsize 64", before its first search. The executable BOARDCOUNT supplies the rules.
"""

import ctypes
import functools
import os
import shlex
import subprocess
import sys
import threading
from typing import NamedTuple, TextIO

Point = tuple[int, int]

WHITE, BLACK, MAN, KING = 1, 2, 4, 8
GAME_TYPES = {21: "english", 22: "italian", 24: "spanish", 25: "russian", 26: "brazilian"}
# These are bits of getmove's argument `info`.
NEW_GAME, EXACT_TIME = 1, 2
LONGEST_COMMAND = 255
# A move gets the increment and this share of the clock.
MOVES_TO_GO = 25
PARAMETERS = {"book": ("true", "bool"), "fischer-clock": ("false", "bool"), "time-scale": ("1", "real min=0 max=100")}


def arguments_of(line: str) -> dict[str, str]:
    return dict(word.partition("=")[::2] for word in shlex.split(line))


class Position(NamedTuple):
    mover: int
    cells: dict[Point, int]
    moves: list[str]


class Rules:
    """Positions and legal moves, from boardcount, with their squares as CheckerBoard's points."""

    def __init__(self, executable: str, variant: str) -> None:
        self.variant = variant
        self.process = subprocess.Popen([executable, "hub"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        print(f"set-param name=variant value={variant}", file=self.process.stdin)
        self.position = functools.lru_cache(maxsize=256)(self._position)
        self.numbers = {self.point(number): number for number in range(1, 33)}

    def point(self, number: int) -> Point:
        """The point of the square with CheckerBoard's `number`."""
        row, column = divmod(number - 1, 4)
        y = 7 - row if self.variant == "spanish" else row
        return 2 * (column if self.variant == "italian" else 3 - column) + y % 2, y

    def point_of_name(self, name: str) -> Point:
        return self.point(int(name)) if name.isdigit() else (ord("h") - ord(name[0]), 8 - int(name[1]))

    def points_of_move(self, move: str) -> list[Point]:
        """The start, the end and the captured squares of a Hub move."""
        numbers = [int(number) for number in move.replace("x", "-").split("-")]
        if self.variant in ("russian", "brazilian"):
            # Hub counts these boards' rows from the bottom.
            numbers = [28 - (number - 1) // 4 * 4 + (number - 1) % 4 + 1 for number in numbers]
        return [self.point(number) for number in numbers]

    def _position(self, start: str, moves: tuple[str, ...]) -> Position:
        assert self.process.stdout
        print(f'pos {start} moves="{" ".join(moves)}"\nmoves', file=self.process.stdin, flush=True)
        # A refused position gets two errors, of which the second repeats the first.
        answer = {}
        for line in self.process.stdout:
            answer = arguments_of(line)
            if "moves" in answer or "the last position was refused" in line:
                break
        if "fen" not in answer:
            raise ValueError(answer.get("message", "boardcount has ended"))
        mover, *sides = answer["fen"].split(":")[:3]
        cells = {
            self.point_of_name(piece.lstrip("K")): colour | (KING if piece.startswith("K") else MAN)
            for colour, side in zip((WHITE, BLACK), sides, strict=True)
            for piece in side[1:].split(",")
            if piece
        }
        return Position(WHITE if mover == "W" else BLACK, cells, answer["list"].split())

    def move_between(self, before: Position, after: dict[Point, int]) -> str:
        """The legal move that leads to the pieces `after`. CheckerBoard finds an engine's move in the same way."""
        for move in before.moves:
            start, end, *captured = self.points_of_move(move)
            untouched = {point: cell for point, cell in before.cells.items() if point not in (start, *captured)}
            if after.get(end, 0) & before.mover and after == {**untouched, end: after[end]}:
                return move
        raise ValueError("the engine's board follows from no legal move")

    def history(self, start: str, moves: tuple[str, ...]) -> str:
        """The command that gives the latest king moves, as many as fit, with the position before them."""

        def men_and_count(position: Position) -> tuple[set[Point], int]:
            return {point for point, cell in position.cells.items() if cell & MAN}, len(position.cells)

        def command(position: Position, later: tuple[str, ...]) -> str:
            pieces = sorted((self.numbers[point], cell) for point, cell in position.cells.items())
            white, black = (
                ",".join(f"{'K' if cell & KING else ''}{number}" for number, cell in pieces if cell & colour)
                for colour in (WHITE, BLACK)
            )
            texts = ["-".join(str(self.numbers[point]) for point in self.points_of_move(move)) for move in later]
            return " ".join([f"set gamehist {'W' if position.mover == WHITE else 'B'}:W{white}:B{black}", *texts])

        present = self.position(start, moves)
        longest = command(present, ())
        for ply in reversed(range(len(moves))):
            earlier = self.position(start, moves[:ply])
            longer = command(earlier, moves[ply:])
            if men_and_count(earlier) != men_and_count(present) or len(longer) > LONGEST_COMMAND:
                break
            longest = longer
        return longest


class Engine:
    """The library's two functions."""

    def __init__(self, path: str) -> None:
        self.library = getattr(ctypes, "WinDLL", ctypes.CDLL)(os.path.abspath(path))
        self.play_now = ctypes.c_int()

    def command(self, text: str) -> str | None:
        reply = ctypes.create_string_buffer(1 << 14)
        handled = self.library.enginecommand(ctypes.create_string_buffer(text.encode(), 1024), reply)
        return reply.value.decode(errors="replace") if handled else None

    def move(self, position: Position, seconds: float, info: int, more_info: int) -> dict[Point, int]:
        """The pieces after the engine's move."""
        board, status, move = (ctypes.c_int * 8 * 8)(), ctypes.create_string_buffer(1024), (ctypes.c_int * 67)()
        for (x, y), cell in position.cells.items():
            board[x][y] = cell
        play_now, time = ctypes.byref(self.play_now), ctypes.c_double(seconds)
        self.library.getmove(board, position.mover, time, status, play_now, info, ctypes.c_uint(more_info), move)
        return {(x, y): board[x][y] for x in range(8) for y in range(8) if board[x][y]}


def fischer_clock(time: float, increment: float) -> tuple[int, int]:
    """The bits of `info`, and `moreinfo`, for a clock in the finest unit that holds it."""
    unit = next((unit for unit in (1, 2) if max(time, increment) * 10 ** (4 - unit) <= 0xFFFF), 3)
    time, increment = (min(int(seconds * 10 ** (4 - unit)), 0xFFFF) for seconds in (time, increment))
    return unit << 2, time << 16 | increment


class Host:
    def __init__(self, output: TextIO, executable: str, library: str, *commands: str) -> None:
        self.output, self.engine, self.commands = output, Engine(library), commands
        self.rules = Rules(executable, GAME_TYPES[int(self.engine.command("get gametype") or 21)])
        self.settings = {name: default for name, (default, _) in PARAMETERS.items()}
        self.start, self.moves = "start", tuple[str, ...]()
        self.level: dict[str, str] = {}
        self.is_new_game = True
        self.search = threading.Thread()
        self.search.start()

    def send(self, line: str) -> None:
        self.output.write(f"{line}\n")
        self.output.flush()

    def greet(self) -> None:
        name, variant = (self.engine.command("name") or "unnamed").replace('"', "'"), self.rules.variant
        self.send(f'id name="{name}"\nparam name=variant value={variant} type=enum values={variant}')
        for name, (default, kind) in PARAMETERS.items():
            self.send(f"param name={name} value={default} type={kind}")
        self.send("wait")

    def load(self) -> None:
        for command in [*self.commands, *["set book 0"] * (self.settings["book"] == "false")]:
            if self.engine.command(command) is None and command in self.commands:
                print(f"the engine did not confirm: {command}", file=sys.stderr)
        # Engines load their data in their first search, for which no clock should run.
        self.engine.move(self.rules.position("start", ()), 0.001, NEW_GAME, 0)
        self.send("ready")

    def timing(self) -> tuple[float, float, int, int]:
        """The seconds to aim at, those after which the engine is told to move, and getmove's `info` and `moreinfo`."""
        level = {name: float(value.replace(",", ".")) for name, value in self.level.items() if value}
        if "time" not in level:
            seconds = level.get("move-time", 1e6 if "infinite" in self.level else 1)
            return seconds * float(self.settings["time-scale"]), seconds, EXACT_TIME, 0
        increment = level.get("inc", 0)
        time = max(level["time"] + increment, 0)
        share = (time - increment) / min(level.get("moves") or MOVES_TO_GO, MOVES_TO_GO) + increment
        clock = fischer_clock(time, increment) if self.settings["fischer-clock"] == "true" else (0, 0)
        return min(share * float(self.settings["time-scale"]), time / 3), time / 2, *clock

    def think(self) -> None:
        seconds, deadline, info, more_info = self.timing()
        timer = threading.Timer(deadline, self.stop)
        timer.start()
        try:
            position = self.rules.position(self.start, self.moves)
            if not position.moves:
                raise ValueError("there is no legal move")
            self.engine.command(self.rules.history(self.start, self.moves))
            after = self.engine.move(position, seconds, info | NEW_GAME * self.is_new_game, more_info)
            answer = f"done move={self.rules.move_between(position, after)}"
        except ValueError as error:
            answer = f'error message="{error}"\ndone'
        timer.cancel()
        self.is_new_game = False
        self.send(answer)

    def stop(self) -> None:
        self.engine.play_now.value = 1

    def obey(self, command: str, arguments: dict[str, str]) -> None:
        if command == "ping":
            return self.send("pong")
        if command == "stop":
            return self.stop()
        self.search.join()
        match command:
            case "hub":
                self.greet()
            case "init":
                self.load()
            case "set-param":
                self.settings[arguments.get("name", "")] = arguments.get("value", "")
            case "new-game":
                self.is_new_game = True
            case "pos":
                self.start = f"pos={arguments['pos']}" if "pos" in arguments else "start"
                self.moves = tuple(arguments.get("moves", "").split())
            case "level":
                self.level = arguments
            case "go":
                self.engine.play_now.value = 0
                self.search = threading.Thread(target=self.think)
                self.search.start()


def main(executable: str, library: str, *commands: str) -> None:
    # Engines print on the standard output, which is no place for anything but Hub.
    output = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    host = Host(output, executable, library, *commands)
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        if command == "quit":
            host.stop()
            break
        host.obey(command, arguments_of(rest))
    host.search.join()


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
