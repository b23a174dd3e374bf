"""Minesweeper on any neighbourhood."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Generic, TypeVar

from .._calls import call, encode, integer, make, positive
from .._native import CData, lib
from ..control import Control, c_control
from ..errors import InvalidArgumentError
from .proofs import Proof, read_proof

if TYPE_CHECKING:
    from typing_extensions import Unpack

C = TypeVar("C", bound=Hashable)


@dataclasses.dataclass(frozen=True)
class ConstraintOdds(Generic[C]):
    """What `Constraints.solve` found."""

    probabilities: dict[C, float | None]
    """The chance of a mine on each cell. With neither a total nor a density, it is `None` unless it is certain."""
    layouts: int | None
    """The exact number of layouts; `None` if no total was used, or if this count alone is over budget."""


class Constraints(Generic[C]):
    """Covered `cells`, which may be any hashable values, and constraints on them. `mines` is their total, or `None`.

    >>> constraints = Constraints("abcd", mines=2)
    >>> constraints.add("ab", 1)
    >>> constraints.add("abc", 1)
    >>> constraints.solve().probabilities
    {'a': 0.5, 'b': 0.5, 'c': 0.0, 'd': 1.0}
    """

    def __init__(self, cells: Iterable[C], mines: int | None = None) -> None:
        if mines is not None and mines < 0:
            raise InvalidArgumentError(f"the mine total is {mines}, but must not be negative")
        self._cells, self._mines = list(dict.fromkeys(cells)), mines
        self._indices = {cell: index for index, cell in enumerate(self._cells)}
        self._constraints: list[tuple[list[int], int, str | None]] = []

    def add(self, cells: Iterable[C], mines: int, name: str | None = None) -> None:
        """Says that `cells` hold exactly `mines` mines. Proofs call it by its `name`, like "the 2 at c3"."""
        self._constraints.append(([self._index(cell) for cell in cells], mines, name))

    def solve(self, *, density: float | None = None, **control: Unpack[Control]) -> ConstraintOdds[C]:
        """Finds each cell's chance of a mine. A `density`, as for `deduce`, takes the place of the total."""
        arguments = self._build(), positive(density, "density"), c_control(control)
        odds = make("mines_odds", lib.boardcount_mines_constraints_solve, *arguments)
        risks, layouts = lib.boardcount_mines_odds_probabilities(odds), lib.boardcount_mines_odds_layouts(odds)
        probabilities = {cell: None if math.isnan(risks[at]) else risks[at] for cell, at in self._indices.items()}
        return ConstraintOdds(probabilities, integer(layouts) if layouts else None)

    def hint(self, cell: C | None = None, **control: Unpack[Control]) -> Proof[C, int]:
        """Proves `cell`, or else the easiest certain cell. Its `numbers` count the constraints from 0, as added."""
        arguments = self._build(), -1 if cell is None else self._index(cell), c_control(control)
        proof = make("mines_proof", lib.boardcount_mines_constraints_hint, *arguments)
        return read_proof(proof, lambda point: self._cells[point.x], lambda point: int(point.x))

    def _index(self, cell: C) -> int:
        if cell not in self._indices:
            raise InvalidArgumentError(f"{cell!r} is not one of the cells")
        return self._indices[cell]

    def _build(self) -> CData:
        total = -1 if self._mines is None else self._mines
        handle = make("mines_constraints", lib.boardcount_mines_constraints_new, len(self._cells), total)
        for index, cell in enumerate(self._cells):
            call(lib.boardcount_mines_constraints_name_cell, handle, index, encode(str(cell), "a cell's name"))
        for index, (cells, mines, name) in enumerate(self._constraints):
            call(lib.boardcount_mines_constraints_add, handle, cells, len(cells), mines)
            if name is not None:
                call(lib.boardcount_mines_constraints_name_constraint, handle, index, encode(name, "name"))
        return handle
