"""Choosing a move, solving a problem and annotating a game."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from .. import errors
from .._calls import call, callback, make, options, positive, string
from .._handles import Exclusive, Uncopyable
from .._native import CData, ffi, lib
from ..control import Control, byte_count, c_control
from .board import Board
from .endgame import Tables
from .moves import MOVE, Move
from .pdn import GameRecord

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclasses.dataclass(frozen=True)
class Line:
    """One of the best moves, with the play that is expected after it."""

    move: Move
    """The move."""
    score: float
    """The lead in men of the side that makes it. A forced win is more than 90."""
    plies_to_end: int | None
    """The plies within which the game ends, if a win or a loss is forced."""
    pv: list[str]
    """The move and its sequel in PDN."""


@dataclasses.dataclass(frozen=True)
class SearchResult:
    """What a search has found."""

    move: Move | None
    """The best move, or `None` if there is no legal one."""
    score: float
    """The mover's lead in men. A forced win is more than 90."""
    plies_to_end: int | None
    """The plies within which the game ends, if a win or a loss is forced."""
    pv: list[str]
    """The expected line in PDN, starting with the best move."""
    depth: int
    """The iteration in which the line was found."""
    nodes: int
    """The positions visited."""
    seconds: float
    """The time since the search began."""
    lines: list[Line] = dataclasses.field(default_factory=list)
    """The best lines, the one above first."""


class Engine(Uncopyable):
    """A player for every variant and board, which remembers its earlier searches.

    `skill` runs from 1 to 20, and `seed` decides the errors made below 20. `table_size` is the memory of the
    transposition table, by default 64 MiB. It plays from `tables`, and announces one of their wins only when it has
    proved that no draw rule ends the game first. Without them, a timed search solves small endings in memory, unless
    `auto_tables` is false. With `book` it plays its first moves from an opening book, as `seed` chooses them.
    """

    def __init__(
        self,
        *,
        skill: int | None = None,
        seed: int = 0,
        table_size: int | str | None = None,
        tables: Tables | None = None,
        auto_tables: bool = True,
        book: bool = False,
    ) -> None:
        settings = options(
            "draughts_engine_options",
            skill=positive(skill, "skill"),
            seed=seed,
            table_size=positive(None if table_size is None else byte_count(table_size), "table_size"),
            tables=ffi.NULL if tables is None else tables._handle,
            no_auto_tables=not auto_tables,
            book=book,
        )
        self._engine = Exclusive(make("draughts_engine", lib.boardcount_draughts_engine_new, settings))

    def new_game(self) -> None:
        """Forgets all earlier searches."""
        with self._engine.lend() as engine:
            call(lib.boardcount_draughts_engine_new_game, engine)

    def search(
        self,
        board: Board,
        *,
        depth: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
        clock: float | None = None,
        increment: float = 0,
        moves_to_go: int | None = None,
        analyse: bool = False,
        multipv: int = 1,
        root_moves: Iterable[Move | str] | str | None = None,
        on_iteration: Callable[[SearchResult], object] | None = None,
        **control: Unpack[Control],
    ) -> SearchResult:
        """Searches until the first limit is met, or for one second if there is none.

        `time` is the seconds to spend. `clock` is the seconds left to the mover, of which it takes a share that fits
        `increment` and `moves_to_go`. `analyse` spends the time on a forced move too. A search that `cancel` or
        `time_limit` stops returns its best move so far.

        `multipv` is the number of `lines` wanted, and `root_moves` are the moves to choose from. `on_iteration` gets
        each line of an iteration in turn, the best first.
        """
        chosen = _c_moves(board, root_moves)
        listener = ffi.new_handle((board, on_iteration))
        limits = options(
            "draughts_search_options",
            depth=positive(depth, "depth"),
            seconds=positive(time, "time"),
            nodes=positive(nodes, "nodes"),
            clock_seconds=positive(clock, "clock"),
            increment_seconds=increment,
            moves_to_go=positive(moves_to_go, "moves_to_go"),
            analyse=analyse,
            on_iteration=ffi.NULL if on_iteration is None else _on_iteration,
            iteration_user=listener,
            multipv=positive(multipv, "multipv"),
            root_moves=chosen,
            root_move_count=len(chosen),
        )
        with self._engine.lend() as engine:
            arguments = engine, board._snapshot(), limits, c_control(control)
            result = make("draughts_search_result", lib.boardcount_draughts_engine_search, *arguments)
        best = _read_result(board, lib.boardcount_draughts_search_result_info(result))
        return dataclasses.replace(best, lines=_read_lines(board, result))


def search(
    board: Board,
    *,
    depth: int | None = None,
    time: float | None = None,
    nodes: int | None = None,
    multipv: int = 1,
    root_moves: Iterable[Move | str] | str | None = None,
    **control: Unpack[Control],
) -> SearchResult:
    """One search by a new `Engine`.

    >>> search(Board(fen="W:W28:B23"), depth=3).pv
    ['28x19']
    """
    return Engine().search(
        board, depth=depth, time=time, nodes=nodes, multipv=multipv, root_moves=root_moves, **control
    )


def solve(board: Board, plies: int, **control: Unpack[Control]) -> list[Line]:
    """Every first move that forces a win within `plies`, the fastest first. The search is exhaustive.

    >>> [(win.pv[0], win.plies_to_end) for win in solve(Board(fen="W:WK4:B13,20,32,37"), 5)]
    [('4x31x42x15', 5)]
    """
    arguments = board._snapshot(), plies, c_control(control)
    return _read_lines(board, make("draughts_search_result", lib.boardcount_draughts_board_solve, *arguments))


def annotate(
    game: GameRecord, *, nodes: int | None = None, tables: Tables | None = None, **control: Unpack[Control]
) -> GameRecord:
    """A copy of `game` with a score after each move, and a mark and a better line on each mistake.

    Each position is searched for `nodes`. By default a game gets the same work in all, however long it is.
    """
    handle = ffi.NULL if tables is None else tables._handle
    settings = options("draughts_annotate_options", nodes=positive(nodes, "nodes"), tables=handle)
    arguments = game._snapshot(), settings, c_control(control)
    annotated = make(GameRecord._KIND, lib.boardcount_draughts_record_annotate, *arguments)
    return GameRecord._in_variant(annotated, game.variant)


def _c_moves(board: Board, given: Iterable[Move | str] | str | None) -> CData:
    listed = given.replace(",", " ").split() if isinstance(given, str) else given or ()
    moves = [board.parse_move(move) if isinstance(move, str) else move for move in listed]
    if given is not None and not moves:
        raise errors.InvalidArgumentError("root_moves is empty")
    return ffi.new(f"{MOVE}[]", [move._struct[0] for move in moves])


def _read_line(board: Board, info: CData) -> Line:
    pv = string(info.line_text).split()
    return Line(board.variant._moves.one(info.line)._written_as(pv[0]), info.score, _plies_to_end(info), pv)


def _read_lines(board: Board, result: CData) -> list[Line]:
    count = lib.boardcount_draughts_search_result_line_count(result)
    return [_read_line(board, lib.boardcount_draughts_search_result_line(result, index)) for index in range(count)]


def _plies_to_end(info: CData) -> int | None:
    return None if info.plies_to_end < 0 else int(info.plies_to_end)


def _read_result(board: Board, info: CData) -> SearchResult:
    line = _read_line(board, info) if info.line_length else None
    return SearchResult(
        move=line.move if line else None,
        score=info.score,
        plies_to_end=_plies_to_end(info),
        pv=line.pv if line else [],
        lines=[line] if line else [],
        depth=info.depth,
        nodes=info.nodes,
        seconds=info.seconds,
    )


@callback("draughts_iteration_callback")
def _on_iteration(user: CData, info: CData) -> int:
    board, listener = ffi.from_handle(user)
    listener(_read_result(board, info))
    return 0
