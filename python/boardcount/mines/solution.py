"""The odds of a position."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from .._calls import integer, keeping, make, read, read_array, read_count, read_text, string
from .._handles import Exclusive
from .._native import CData, ffi, lib
from ..control import Control, c_control
from ..grid import Grid
from .board import Place, private_copy

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .board import Position

Link = Literal["together", "opposite", "excluded"]
"""A cell is a mine exactly when the other is; exactly when it is not; or never when it is."""

_LINKS: dict[int, Link] = {
    lib.BOARDCOUNT_MINES_TOGETHER: "together",
    lib.BOARDCOUNT_MINES_OPPOSITE: "opposite",
    lib.BOARDCOUNT_MINES_EXCLUDED: "excluded",
}


class Solution:
    """The odds of a position, made by `solve`, whose budgets apply anew to each question. It draws itself."""

    def __init__(self, handle: CData, width: int, height: int, control: CData) -> None:
        self._solution, self._control = Exclusive(handle), control
        self._layouts: int | None = None
        values = keeping(lib.boardcount_mines_solution_probabilities(handle), handle)
        self._probabilities: Grid[float] = Grid(values, (height, width))

    @property
    def probabilities(self) -> Grid[float]:
        """The chance of a mine at `[y][x]`: NaN where revealed, and exactly 0 or 1 only where that is certain."""
        return self._probabilities

    @property
    def layouts(self) -> int:
        """The exact number of layouts. It is computed when first read; on a huge board it alone may be over budget."""
        if self._layouts is None:
            with self._solution.lend() as solution:
                self._layouts = read_count(lib.boardcount_mines_solution_layouts, solution, self._control)
        return self._layouts

    @property
    def log10_layouts(self) -> float:
        """The base-10 logarithm of `layouts`, which is always at hand."""
        with self._solution.lend() as solution:
            return float(lib.boardcount_mines_solution_log10_layouts(solution))

    def counts(self) -> list[list[int | None]]:
        """At `[y][x]`, the exact number of layouts with a mine there; `None` where revealed."""
        with self._solution.lend() as solution:
            counts = make("mines_counts", lib.boardcount_mines_solution_counts, solution, self._control)
        height, width = self.probabilities.shape
        pointers = [lib.boardcount_mines_counts_get(counts, index) for index in range(width * height)]
        values = {pointer: integer(pointer) if pointer else None for pointer in set(pointers)}
        return [[values[pointer] for pointer in pointers[y * width : (y + 1) * width]] for y in range(height)]

    def chance(
        self,
        *,
        mines: Iterable[Place] = (),
        safe: Iterable[Place] = (),
        given_mines: Iterable[Place] = (),
        given_safe: Iterable[Place] = (),
    ) -> float:
        """The chance that all of `mines` are mines and all of `safe` are safe, if what is given holds."""
        claims = *_claims(mines, safe), *_claims(given_mines, given_safe)
        with self._solution.lend() as solution:
            return float(read("double", lib.boardcount_mines_solution_chance, solution, *claims, self._control))

    def assume(self, *, mines: Iterable[Place] = (), safe: Iterable[Place] = ()) -> Solution:
        """The solution with only the layouts in which all of `mines` are mines and all of `safe` are safe."""
        claims = _claims(mines, safe)
        with self._solution.lend() as solution:
            assumed = make("mines_solution", lib.boardcount_mines_solution_assume, solution, *claims, self._control)
        height, width = self.probabilities.shape
        return Solution(assumed, width, height, self._control)

    def numbers(self, cell: Place) -> list[float]:
        """For each number from 0 to 8, the chance that a covered cell is safe and shows it."""
        with self._solution.lend() as solution:
            chances = read_array("double", 9, lib.boardcount_mines_solution_numbers, solution, *cell, self._control)
        return list(ffi.unpack(*chances))

    def local_probabilities(self) -> Grid[float]:
        """The naive chances, which ignore the mine total. Cells that are revealed or touch no number have NaN."""
        height, width = self.probabilities.shape
        with self._solution.lend() as solution:
            function = lib.boardcount_mines_solution_local_probabilities
            return Grid(read_array("double", width * height, function, solution, self._control)[0], (height, width))

    def safe_cells(self) -> list[Place]:
        """The covered cells that are safe in every layout."""
        return self._find(lib.BOARDCOUNT_MINES_FIND_SAFE)

    def mine_cells(self) -> list[Place]:
        """The covered cells that are mines in every layout."""
        return self._find(lib.BOARDCOUNT_MINES_FIND_MINES)

    def wrong_flags(self) -> list[Place]:
        """The flags on safe cells."""
        return self._find(lib.BOARDCOUNT_MINES_FIND_WRONG_FLAGS)

    def unproven_flags(self) -> list[Place]:
        """The flags on uncertain cells."""
        return self._find(lib.BOARDCOUNT_MINES_FIND_UNPROVEN_FLAGS)

    def dead_cells(self) -> list[Place]:
        """The uncertain cells that can show only one number."""
        return self._find(lib.BOARDCOUNT_MINES_FIND_DEAD)

    def linked_sets(self) -> list[dict[Place, Link]]:
        """The sets of uncertain cells in which one decides the rest, each cell with its link to the first."""
        return self._sets(lib.boardcount_mines_solution_find, lib.BOARDCOUNT_MINES_FIND_LINKED)

    def fifty_fifties(self) -> list[dict[Place, Link]]:
        """The linked sets that nothing but a guess can ever settle."""
        return self._sets(lib.boardcount_mines_solution_find, lib.BOARDCOUNT_MINES_FIND_FIFTY_FIFTIES)

    def links(self, cell: Place) -> dict[Place, Link]:
        """The uncertain cells that go with, or exclude, a covered cell."""
        return next(iter(self._sets(lib.boardcount_mines_solution_links, *cell)), {})

    def explain(self) -> str:
        """Each region's configurations with their weights, and the naive odds beside the true ones."""
        with self._solution.lend() as solution:
            return read_text(lib.boardcount_mines_solution_explain, solution, self._control)

    def svg(self) -> str:
        """The probabilities as an SVG heat map."""
        with self._solution.lend() as solution:
            return read_text(lib.boardcount_mines_solution_svg, solution)

    _repr_svg_ = svg

    def __repr__(self) -> str:
        height, width = self.probabilities.shape
        return f"<Solution of a {width}x{height} board with 10^{self.log10_layouts:.2f} layouts>"

    def _find(self, kind: int) -> list[Place]:
        return places_of(self._cells(lib.boardcount_mines_solution_find, kind))

    def _cells(self, function: CData, *arguments: object) -> CData:
        with self._solution.lend() as solution:
            return make("mines_cells", function, solution, *arguments, self._control)

    def _sets(self, function: CData, *arguments: object) -> list[dict[Place, Link]]:
        cells = self._cells(function, *arguments)
        sets = itertools.groupby(lent_cells(cells), lambda cell: cell.set)
        return [{(cell.x, cell.y): _LINKS[cell.link] for cell in members} for _, members in sets]


def solve(
    position: Position, mines: int | None = None, *, trust_flags: bool = False, **control: Unpack[Control]
) -> Solution:
    """Counts the layouts of a position, given as a `Board` or as the text that `Board.parse` reads.

    It needs a mine total; `deduce` does not. Flags count as covered cells unless `trust_flags`. An impossible
    position raises `IllegalError` with the reason. The default `time_limit` is 30 seconds.
    """
    board, settings = private_copy(position, mines, trust_flags), c_control(control)
    handle = make("mines_solution", lib.boardcount_mines_solve, board, settings)
    return Solution(handle, lib.boardcount_mines_board_width(board), lib.boardcount_mines_board_height(board), settings)


def lent_cells(cells: CData) -> list[CData]:
    """The structs of a `boardcount_mines_cells`, which last as long as it does."""
    array = lib.boardcount_mines_cells_get(cells)
    return [array[index] for index in range(lib.boardcount_mines_cells_length(cells))]


def places_of(cells: CData) -> list[Place]:
    """The places of a `boardcount_mines_cells`. Reading them as plain integers spares an object for each struct."""
    size, length = ffi.sizeof("boardcount_mines_cell"), lib.boardcount_mines_cells_length(cells)
    fields = memoryview(ffi.buffer(lib.boardcount_mines_cells_get(cells), size * length)).cast("I")
    stride = size // fields.itemsize
    return list(zip(fields[::stride], fields[1::stride], strict=True))


def lent_strings(function: CData, handle: CData) -> list[str]:
    """Copies of the texts that `function` gives for each index, up to the first NULL."""
    return [string(text) for text in itertools.takewhile(bool, (function(handle, at) for at in itertools.count()))]


def _claims(mines: Iterable[Place], safe: Iterable[Place]) -> tuple[list[tuple[int, int, bool]], int]:
    claims = [(x, y, True) for x, y in mines] + [(x, y, False) for x, y in safe]
    return claims, len(claims)
