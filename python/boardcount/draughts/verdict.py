"""The finder of bugs in a move generator."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from .._calls import callback, make, options, string
from .._native import CData, ffi, lib
from ..control import Control, c_control
from .board import DUPLICATES, Board
from .moves import Move

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclasses.dataclass(frozen=True)
class Verdict:
    """What comparing a generator with the library's found. It is true if they agree, and `str` gives a report."""

    agrees: bool
    """Whether they agreed in every position."""
    positions: int
    """The number of positions compared."""
    fen: str | None
    """A smallest position in which they disagree."""
    moves: list[str] | None
    """The moves that lead there, unless it is a generated position."""
    missing: list[str]
    """The legal moves that the generator left out there."""
    extra: list[str]
    """Its moves that are not legal there."""
    report: str = dataclasses.field(repr=False)
    """All this in words, with diagrams."""

    def __bool__(self) -> bool:
        return self.agrees

    def __str__(self) -> str:
        return self.report


def verify(
    board: Board,
    depth: int,
    generator: Callable[[Board], Iterable[Move]],
    *,
    keep_duplicates: bool = False,
    generated: int | None = None,
    seed: int = 0,
    **control: Unpack[Control],
) -> Verdict:
    """Looks for a smallest position in which `generator` does not give the legal moves.

    It compares every position of a perft of `depth`, then `generated` ones (5000 by default) that are rich in rare
    captures. Set `keep_duplicates` if the generator lists a capture once for each route.

    >>> verify(Board(), 2, lambda board: board.legal_moves()[1:]).agrees
    False
    """
    count = 0 if generated is None else generated or lib.BOARDCOUNT_DRAUGHTS_NO_GENERATED_POSITIONS
    settings = options("draughts_verify_options", duplicates=DUPLICATES[keep_duplicates], generated=count, seed=seed)
    arguments = board._snapshot(), depth, _generate, ffi.new_handle((board, generator)), settings, c_control(control)
    verdict = make("draughts_verdict", lib.boardcount_draughts_board_verify, *arguments)

    def words(getter: CData) -> list[str] | None:
        return string(getter(verdict)).split() if getter(verdict) else None

    fen = lib.boardcount_draughts_verdict_fen(verdict)
    return Verdict(
        agrees=lib.boardcount_draughts_verdict_agrees(verdict),
        positions=lib.boardcount_draughts_verdict_positions(verdict),
        fen=string(fen) if fen else None,
        moves=words(lib.boardcount_draughts_verdict_moves),
        missing=words(lib.boardcount_draughts_verdict_missing) or [],
        extra=words(lib.boardcount_draughts_verdict_extra) or [],
        report=string(lib.boardcount_draughts_verdict_report(verdict)),
    )


@callback("draughts_generator")
def _generate(user: CData, position: CData, buffer: CData, capacity: int, length: CData) -> int:
    root, generator = ffi.from_handle(user)
    moves = list(generator(root._sibling(Board._clone(position))))
    for index, move in enumerate(moves[:capacity]):
        if not isinstance(move, Move):
            raise TypeError(f"the generator must give Move objects, not {type(move).__name__}")
        buffer[index] = move._struct[0]
    length[0] = len(moves)
    return 0
