"""Hints: why a cell is certain."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from .._calls import encode_optional, make, names, options, read_text
from .._native import CData, lib
from ..control import Control, c_control
from ..errors import InvalidArgumentError
from .board import Place, place_of, private_copy
from .solution import lent_cells, lent_strings

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .board import Position

Difficulty = Literal["single", "pair", "chain", "cases", "total"]
"""A kind of reasoning, the easiest first: one number, two overlapping numbers, a short chain, cases, the mine total."""

DIFFICULTIES: dict[int, Difficulty] = names("BOARDCOUNT_MINES_DIFFICULTY_")
del DIFFICULTIES[lib.BOARDCOUNT_MINES_DIFFICULTY_ANY]

C = TypeVar("C")
N = TypeVar("N")


@dataclasses.dataclass(frozen=True)
class Proof(Generic[C, N]):
    """Why a cell is certain. It is false if there is no proof, and prints as its steps."""

    cell: C | None
    """The cell that is proved."""
    is_mine: bool | None
    """Whether it is a mine, and not safe."""
    numbers: list[N]
    """The numbers, or the constraints, that prove it even if no other is known."""
    uses_total: bool
    """Whether it also needs the mine total."""
    difficulty: Difficulty | None
    """The kind of its hardest step."""
    steps: list[str]
    """The argument. With no proof, a hint has one sentence that says why."""

    def __bool__(self) -> bool:
        return self.is_mine is not None

    def __str__(self) -> str:
        return "\n".join(self.steps)


@dataclasses.dataclass(frozen=True)
class Hint(Proof[Place, Place]):
    """A proof on a board. It draws itself."""

    wrong_flags: list[Place]
    """The flags that are on safe cells."""
    _handle: CData = dataclasses.field(repr=False, compare=False)

    def svg(self) -> str:
        """The position as an SVG picture, with frames around the cell and the numbers of the proof."""
        return read_text(lib.boardcount_mines_proof_svg, self._handle)

    _repr_svg_ = svg


def read_proof(handle: CData, cell: Callable[[CData], C], number: Callable[[CData], N]) -> Proof[C, N]:
    """A copy of a `boardcount_mines_proof`, whose points the functions turn into cells and numbers."""
    is_found = lib.boardcount_mines_proof_is_found(handle)
    difficulty = DIFFICULTIES.get(lib.boardcount_mines_proof_difficulty(handle))
    return Proof(
        cell=cell(lib.boardcount_mines_proof_cell(handle)) if is_found else None,
        is_mine=lib.boardcount_mines_proof_is_mine(handle) if is_found else None,
        numbers=[number(point) for point in lent_cells(lib.boardcount_mines_proof_numbers(handle))],
        uses_total=difficulty == "total",
        difficulty=difficulty,
        steps=lent_strings(lib.boardcount_mines_proof_step, handle),
    )


def hint(
    position: Position,
    mines: int | None = None,
    *,
    cell: Place | None = None,
    safe_only: bool = False,
    edges: str | None = None,
    trust_flags: bool = False,
    **control: Unpack[Control],
) -> Hint:
    """Proves `cell`, or else the easiest certain cell that is not a flagged mine, from as few numbers as it can.

    `safe_only` chooses among the safe cells alone. `edges` is as for `deduce`, and the rest as for `solve`.

    >>> print(hint("2x2x1\\n1H\\n11"))
    The 1 at (0,0) has only 1 cell that can hold its mine, so (1,0) is a mine.
    """
    if cell is not None and safe_only:
        raise InvalidArgumentError("give either cell or safe_only, not both")
    choice = lib.BOARDCOUNT_MINES_PROVE_SAFE if safe_only else lib.BOARDCOUNT_MINES_PROVE_EASIEST
    sides = encode_optional(edges, "edges")
    prove = choice if cell is None else lib.BOARDCOUNT_MINES_PROVE_CELL
    wanted = options("mines_hint_options", prove=prove, cell=(0, 0) if cell is None else tuple(cell), edges=sides)
    board = private_copy(position, mines, trust_flags)
    handle = make("mines_proof", lib.boardcount_mines_hint, board, wanted, c_control(control))
    wrong_flags = [place_of(point) for point in lent_cells(lib.boardcount_mines_proof_wrong_flags(handle))]
    return Hint(**vars(read_proof(handle, place_of, place_of)), wrong_flags=wrong_flags, _handle=handle)
