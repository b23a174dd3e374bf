"""A game for a person or a bot to play."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Literal

from .._calls import call, choose, constants, make, read
from .._handles import LockedHandle
from .._native import CData, lib
from .board import STATES, Board, Place, State, place_of
from .replays import layout_copy

if TYPE_CHECKING:
    from .board import Position

Start = Literal["safe", "opening"]
"""The first click is no mine, or shows a zero."""

_STARTS = constants("BOARDCOUNT_MINES_START_")


def rules(width: int, height: int, mines: int, start: Start) -> tuple[int, int, int, int]:
    """The arguments with which the C API takes a game."""
    return width, height, mines, choose(start, _STARTS, "start")


def seed_or_fresh(seed: int | None) -> int:
    """`seed`, or one that differs from call to call and is small enough for any reader of JSON."""
    return secrets.randbits(53) if seed is None else seed


def first_click(width: int, height: int, mines: int, start: Start = "safe") -> Place:
    """Where `play` clicks first."""
    return place_of(
        read("boardcount_mines_point", lib.boardcount_mines_first_click, *rules(width, height, mines, start))
    )


class Minefield(LockedHandle):
    """Game `index`, from 0, of the series that `play` deals from `seed`. The default seed is fresh.

    The mines are placed at the first `open`, by the rule `start`. If that is on `first_click(...)`, they lie exactly as
    in `play`. A move after the end of the game raises `IllegalError`.

    >>> field = Minefield(3, 3, 8, seed=1)
    >>> field.open((1, 1)), field.board[1, 1]
    ('won', 8)
    """

    _KIND = "mines_field"

    def __init__(
        self, width: int, height: int, mines: int, *, seed: int | None = None, index: int = 0, start: Start = "safe"
    ) -> None:
        arguments = *rules(width, height, mines, start), seed_or_fresh(seed), index
        super().__init__(make(self._KIND, lib.boardcount_mines_field_new, *arguments))

    @classmethod
    def from_layout(cls, layout: Position) -> Minefield:
        """A game on a layout, whose mines are the cells that are "mine". A text is read as `Replay` reads it."""
        return cls._adopt(make(cls._KIND, lib.boardcount_mines_field_from_layout, layout_copy(layout)))

    def open(self, cell: Place) -> State:
        """Opens a covered cell, and all around each zero that this shows. It leaves a flag or an open cell as it is."""
        return self._move(lib.boardcount_mines_field_open, cell)

    def chord(self, cell: Place) -> State:
        """Opens the covered cells around a number that has as many flags beside it."""
        return self._move(lib.boardcount_mines_field_chord, cell)

    def flag(self, cell: Place) -> None:
        """Puts a flag on a covered cell, or takes it off."""
        self._move(lib.boardcount_mines_field_flag, cell)

    @property
    def state(self) -> State:
        """How the game stands."""
        with self._lock:
            return STATES[lib.boardcount_mines_field_state(self._handle)]

    @property
    def exploded(self) -> Place | None:
        """The mine that lost the game."""
        with self._lock:
            return place_of(lib.boardcount_mines_field_exploded(self._handle)) if self.state == "lost" else None

    @property
    def board(self) -> Board:
        """A copy of what the player sees. After a loss, it is the position before the losing move."""
        return self._copy_board(lib.boardcount_mines_field_board)

    @property
    def layout(self) -> Board:
        """Each cell as "mine" or its number. It raises `IllegalError` until the mines are placed."""
        return self._copy_board(lib.boardcount_mines_field_layout)

    def __repr__(self) -> str:
        board = self.board
        return f"<Minefield {board.width}x{board.height}x{board.mines}, {self.state}>"

    def _move(self, function: CData, cell: Place) -> State:
        with self._lock:
            call(function, self._handle, *cell)
            return self.state

    def _copy_board(self, function: CData) -> Board:
        with self._lock:
            return Board._adopt(make(Board._KIND, function, self._handle))
