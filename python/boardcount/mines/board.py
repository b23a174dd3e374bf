"""A position as the player sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias, cast

from .._arrays import board_array, codes, integers, is_array, numpy
from .._calls import call, encode, encode_optional, make, names, options, read, read_text
from .._handles import BoardHandle
from .._native import CData, ffi, lib
from ..errors import InvalidArgumentError

if TYPE_CHECKING:
    from .._arrays import Array, ArrayLike

    Position: TypeAlias = "Board | str | Array | Sequence[Sequence[Cell]]"
    """A board, its text, or its cells as `Board.from_array` or `Board.from_rows` takes them."""

COVERED: int = lib.BOARDCOUNT_MINES_COVERED
"""In an array, a cell that is not opened. Revealed cells have their numbers, from 0 to 8."""
FLAG: int = lib.BOARDCOUNT_MINES_FLAG
"""In an array, a flag."""
MINE: int = lib.BOARDCOUNT_MINES_MINE
"""In an array, a mine taken on trust."""

Place = tuple[int, int]
"""A cell's (x, y)."""
Cell = int | Literal["covered", "flag", "mine"]
"""A revealed number from 0 to 8; a cell not opened; a flag, which is only an opinion; or a mine taken on trust."""
Format = Literal["mine", "minesweepr", "grid", "printed"]
"""A text format, which the manual describes."""

State = Literal["playing", "won", "lost"]
"""How a game stands."""

STATES: dict[int, State] = names("BOARDCOUNT_MINES_STATE_")
_CODES: dict[Cell, int] = {
    **{number: number for number in range(9)},
    "covered": COVERED,
    "flag": FLAG,
    "mine": MINE,
}
_CELLS = {code: cell for cell, code in _CODES.items()}


class Board(BoardHandle):
    """The cells `board[x, y]`, at first all covered, and the mine total or `None`. It draws itself in a notebook.

    >>> board = Board(4, 2, mines=2)
    >>> board[1, 0] = 2
    >>> print(board)
    4x2x2
    H2HH
    HHHH
    """

    _KIND = "mines_board"

    def __init__(self, width: int, height: int, mines: int | None) -> None:
        super().__init__(make(self._KIND, lib.boardcount_mines_board_new, width, height, 0))
        self.mines = mines

    @classmethod
    def parse(
        cls,
        text: str,
        mines: int | None = None,
        *,
        mines_left: int | None = None,
        format: Format | None = None,
        symbols: Mapping[str, Cell] | str = "",
    ) -> Board:
        """Reads .mine text, minesweepr's text, a typed grid, or the grid that the executable prints.

        The mine total is `mines`, or the game's counter `mines_left` plus the flags, or the text's; or there is none.
        `symbols` gives the meanings of the writer's own symbols, where "blank" is an empty cell.

        >>> print(Board.parse("_ 1 x ?", mines_left=0, symbols={"_": 0, "x": "flag"}))
        4x1x1
        01FH
        """
        return cls._adopt(_parse(text, mines, mines_left, format, symbols))

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[Cell]] | Array, mines: int | None) -> Board:
        """Makes a board from its cells: `rows[y][x]`. An array of numbers goes to `from_array`."""
        if is_array(rows) and numpy().asarray(rows).dtype.kind in "iuf":
            return cls.from_array(cast("Array", rows), mines)
        board = cls(len(rows[0]) if len(rows) else 0, len(rows), mines)
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise InvalidArgumentError(f"row {y} has {len(row)} cells, but row 0 has {len(rows[0])}")
        try:
            cells = b"".join(bytes(map(_CODES.__getitem__, row)) for row in rows)
        except KeyError:
            # This slower way names the cell.
            cells = bytes([_code(cell, (x, y)) for y, row in enumerate(rows) for x, cell in enumerate(row)])
        call(lib.boardcount_mines_board_set_cells, board._handle, cells, len(cells))
        return board

    @classmethod
    def from_array(cls, cells: ArrayLike, mines: int | None, *, covered: int = COVERED) -> Board:
        """Makes a board from integers `cells[y, x]`: 0 to 8, `covered`, `FLAG` or `MINE`. It needs NumPy.

        A cell that is masked or NaN is covered too. `numpy.asarray(board)` gives such an array back.
        """
        grid = integers(cells, 2, "the cells", missing=covered)
        if covered != COVERED:
            grid = numpy().where(grid == covered, COVERED, grid)
        board = cls(grid.shape[1], grid.shape[0], mines)
        remedy = "; Board.from_array(cells, mines, covered=...) takes another number for covered cells"
        call(lib.boardcount_mines_board_set_cells, board._handle, codes(grid, MINE, "the cell", remedy), grid.size)
        return board

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Array:
        with self._lock:
            return board_array(lib.boardcount_mines_board_cells, self._handle, (self.height, self.width), dtype, copy)

    @property
    def width(self) -> int:
        """The number of columns."""
        with self._lock:
            return int(lib.boardcount_mines_board_width(self._handle))

    @property
    def height(self) -> int:
        """The number of rows."""
        with self._lock:
            return int(lib.boardcount_mines_board_height(self._handle))

    @property
    def mines(self) -> int | None:
        """The mine total, flagged mines included; `None` if it is unknown."""
        with self._lock:
            has_total = lib.boardcount_mines_board_has_total(self._handle)
            return int(lib.boardcount_mines_board_mines(self._handle)) if has_total else None

    @mines.setter
    def mines(self, mines: int | None) -> None:
        with self._lock:
            if mines is None:
                call(lib.boardcount_mines_board_remove_total, self._handle)
            else:
                call(lib.boardcount_mines_board_set_mines, self._handle, mines)

    def __getitem__(self, place: Place) -> Cell:
        with self._lock:
            return _CELLS[read("uint8_t", lib.boardcount_mines_board_get, self._handle, *place)]

    def __setitem__(self, place: Place, cell: Cell) -> None:
        with self._lock:
            call(lib.boardcount_mines_board_set, self._handle, *place, _code(cell, place))

    def svg(self) -> str:
        """The position as an SVG picture."""
        with self._lock:
            return read_text(lib.boardcount_mines_board_svg, self._handle)

    _repr_svg_ = svg

    def __str__(self) -> str:
        with self._lock:
            return read_text(lib.boardcount_mines_board_text, self._handle).rstrip("\n")

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Board.parse, (str(self),)


def place_of(point: CData) -> Place:
    """The place in a C struct that has `x` and `y`."""
    return point.x, point.y


def private_copy(position: Position, mines: int | None, trust_flags: bool) -> CData:
    """The board that a function's arguments describe, in a handle that nothing else holds."""
    if isinstance(position, Board):
        handle = position._snapshot()
        if mines is not None:
            call(lib.boardcount_mines_board_set_mines, handle, mines)
    elif is_array(position) or isinstance(position, list | tuple):
        handle = Board.from_rows(cast("Array", position), mines)._handle
    else:
        handle = _parse(cast(str, position), mines)
    if trust_flags:
        call(lib.boardcount_mines_board_trust_flags, handle)
    return handle


def _parse(
    text: str,
    mines: int | None,
    mines_left: int | None = None,
    format: Format | None = None,
    symbols: Mapping[str, Cell] | str = "",
) -> CData:
    if mines is not None and mines_left is not None:
        raise InvalidArgumentError("give either mines or mines_left, not both")
    if mines is not None and mines < 0:
        raise InvalidArgumentError(f"the mine total is {mines}, but must not be negative")
    if mines_left is not None:
        total, mines = lib.BOARDCOUNT_MINES_TOTAL_LEFT, mines_left
    else:
        total = lib.BOARDCOUNT_MINES_TOTAL_IN_TEXT if mines is None else lib.BOARDCOUNT_MINES_TOTAL_ALL
    if not isinstance(symbols, str):
        symbols = ",".join(f"{symbol}={meaning}" for symbol, meaning in symbols.items())
    c_format = encode_optional(format, "format")
    c_symbols = ffi.new("char[]", encode(symbols, "symbols"))
    how = options("mines_read_options", total=total, mines=mines or 0, format=c_format, symbols=c_symbols)
    return make(Board._KIND, lib.boardcount_mines_board_read, encode(text, "the position"), how)


def _code(cell: Cell, place: Place) -> int:
    if cell not in _CODES:
        allowed = "0 to 8, 'covered', 'flag' or 'mine'; Board.from_array takes numbers for those"
        raise InvalidArgumentError(f"the cell {place} is {cell!r}, but must be {allowed}")
    return _CODES[cell]
