"""What the numbers prove without a mine total."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING

from .._calls import encode_optional, keeping, make, options, positive, read_text
from .._native import CData, lib
from ..control import Control, c_control
from ..grid import Grid
from .board import Place, private_copy
from .solution import places_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .board import Position


@dataclasses.dataclass(frozen=True)
class CertainCells:
    """Covered cells that are certainly safe, and cells that are certainly mines."""

    safe: list[Place]
    mines: list[Place]


class Deduction:
    """What holds for every mine total, whatever lies beyond the open edges. `deduce` makes it. It draws itself."""

    def __init__(self, handle: CData, width: int, height: int) -> None:
        self._handle, self._shape = handle, (height, width)

    def safe_cells(self) -> list[Place]:
        """The covered cells that are safe."""
        return self._find(lib.boardcount_mines_deduction_find, lib.BOARDCOUNT_MINES_FIND_SAFE)

    def mine_cells(self) -> list[Place]:
        """The cells that are mines."""
        return self._find(lib.boardcount_mines_deduction_find, lib.BOARDCOUNT_MINES_FIND_MINES)

    def wrong_flags(self) -> list[Place]:
        """The flags on safe cells."""
        return self._find(lib.boardcount_mines_deduction_find, lib.BOARDCOUNT_MINES_FIND_WRONG_FLAGS)

    def unproven_flags(self) -> list[Place]:
        """The flags on uncertain cells."""
        return self._find(lib.boardcount_mines_deduction_find, lib.BOARDCOUNT_MINES_FIND_UNPROVEN_FLAGS)

    def if_whole_board(self) -> CertainCells | None:
        """The further cells that are certain only if no edge is open; `None` if this cannot be the whole board."""
        if not lib.boardcount_mines_deduction_can_be_whole_board(self._handle):
            return None
        find = lib.boardcount_mines_deduction_find_if_whole_board
        return CertainCells(
            self._find(find, lib.BOARDCOUNT_MINES_FIND_SAFE), self._find(find, lib.BOARDCOUNT_MINES_FIND_MINES)
        )

    @property
    def probabilities(self) -> Grid[float] | None:
        """If a density was given, the chance of a mine at `[y][x]`, with NaN where revealed."""
        values = lib.boardcount_mines_deduction_probabilities(self._handle)
        return Grid(keeping(values, self._handle), self._shape) if values else None

    def svg(self) -> str:
        """The certain cells, or with a density the probabilities, as an SVG picture."""
        return read_text(lib.boardcount_mines_deduction_svg, self._handle)

    _repr_svg_ = svg

    def __repr__(self) -> str:
        height, width = self._shape
        return f"<Deduction on a {width}x{height} board>"

    def _find(self, function: CData, kind: int) -> list[Place]:
        cells = make("mines_cells", function, self._handle, kind)
        return places_of(cells)


def deduce(
    position: Position,
    *,
    edges: str | None = None,
    density: float | None = None,
    trust_flags: bool = False,
    **control: Unpack[Control],
) -> Deduction:
    """Finds what the numbers prove without a mine total, on a position that may be part of a larger board.

    `edges` gives the sides on which the board goes on: "open", "closed", or a list like "left,top". By default any may,
    unless the position has a mine total. `density` is the share of the cells that are mines, and gives probabilities.

    >>> deduce("HHHH\\n1221\\n0000").mine_cells()
    [(1, 0), (2, 0)]
    """
    board = private_copy(position, None, trust_flags)
    sides = encode_optional(edges, "edges")
    known = options("mines_deduce_options", density=positive(density, "density"), edges=sides)
    handle = make("mines_deduction", lib.boardcount_mines_deduce, board, known, c_control(control))
    return Deduction(handle, lib.boardcount_mines_board_width(board), lib.boardcount_mines_board_height(board))
