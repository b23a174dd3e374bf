"""Advice, and play by it."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from .._calls import make, names, read, read_array, read_text, string
from .._native import CData, lib
from ..control import Control, c_control
from .board import Place, place_of, private_copy
from .field import Start, rules
from .solution import places_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .board import Position

Ground = Literal["safe", "unavoidable", "exhaustive", "lookahead", "safest"]
"""What a piece of advice rests on. The header explains each BOARDCOUNT_MINES_GROUND of the same name."""

_GROUNDS: dict[int, Ground] = names("BOARDCOUNT_MINES_GROUND_")


@dataclasses.dataclass(frozen=True)
class Advice:
    """The best move in a position."""

    cell: Place
    """The (x, y) to open."""
    safety: float
    """The chance that it is safe; exactly 1 only if that is certain."""
    reason: str
    """Why, in a sentence or two."""
    ground: Ground
    """What the choice rests on."""
    safe_cells: list[Place]
    """All cells that are certainly safe: none if the move is a guess."""
    win_chance: float | None
    """The chance of winning the game, if a search found it."""


@dataclasses.dataclass(frozen=True)
class Candidate:
    """A move, and how it compares with the advice."""

    cell: Place
    safety: float
    win_chance: float | None
    """The chance of winning after it with best play, if a search of all layouts found that."""
    worth: float
    """Its chance of winning as a share of the advice's. It is an estimate unless there is a `win_chance`."""


@dataclasses.dataclass(frozen=True)
class Ranking:
    """The advice, and the moves that were compared with it. It draws itself."""

    advice: Advice
    candidates: list[Candidate]
    """The advised cell, and then other cells by falling worth."""
    _handle: CData = dataclasses.field(repr=False, compare=False)

    def svg(self) -> str:
        """The heat map as an SVG picture, with frames around the candidates."""
        return read_text(lib.boardcount_mines_ranking_svg, self._handle)

    _repr_svg_ = svg


@dataclasses.dataclass(frozen=True)
class Record:
    """The outcome of a series of games."""

    games: int
    wins: int
    interval: tuple[float, float]
    """The win rate's 95% confidence interval."""


def advise(
    position: Position, mines: int | None = None, *, trust_flags: bool = False, **control: Unpack[Control]
) -> Advice:
    """Finds all safe cells, or else the guess that best wins the game. The arguments are those of `solve`.

    >>> advise("4x2x2\\nH2HH\\nHHHH").safe_cells
    [(3, 0), (3, 1)]
    """
    board = private_copy(position, mines, trust_flags)
    return _read_advice(make("mines_advice", lib.boardcount_mines_advise, board, c_control(control)))


def rank(
    position: Position,
    mines: int | None = None,
    *,
    cells: Iterable[Place] = (),
    trust_flags: bool = False,
    **control: Unpack[Control],
) -> Ranking:
    """Finds the move of `advise`, and ranks it with the next best guesses and with your own `cells`."""
    board, cells = private_copy(position, mines, trust_flags), [(x, y) for x, y in cells]
    ranking = make("mines_ranking", lib.boardcount_mines_rank, board, cells, len(cells), c_control(control))
    found, count = read_array("boardcount_mines_candidate", 16, lib.boardcount_mines_ranking_candidates, ranking)
    candidates = [Candidate(place_of(it.cell), it.safety, _known(it.win_chance), it.worth) for it in found[0:count]]
    return Ranking(_read_advice(lib.boardcount_mines_ranking_advice(ranking)), candidates, ranking)


def _known(chance: float) -> float | None:
    return None if math.isnan(chance) else chance


def _read_advice(advice: CData) -> Advice:
    return Advice(
        cell=place_of(lib.boardcount_mines_advice_cell(advice)),
        safety=lib.boardcount_mines_advice_safety(advice),
        reason=string(lib.boardcount_mines_advice_reason(advice)),
        ground=_GROUNDS[lib.boardcount_mines_advice_ground(advice)],
        safe_cells=places_of(lib.boardcount_mines_advice_safe_cells(advice)),
        win_chance=_known(lib.boardcount_mines_advice_win_chance(advice)),
    )


def play(
    width: int, height: int, mines: int, *, games: int, seed: int = 0, start: Start = "safe", **control: Unpack[Control]
) -> Record:
    """Plays seeded games by `advise`. The result does not depend on the number of threads."""
    arguments = *rules(width, height, mines, start), games, seed, c_control(control)
    record = read("boardcount_mines_record", lib.boardcount_mines_play, *arguments)
    return Record(record.games, record.wins, (record.low, record.high))
