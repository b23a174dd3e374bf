"""Advice, play, and boards that need no guess."""

from __future__ import annotations

import dataclasses
import math
from typing import TYPE_CHECKING, Literal

from .._calls import choose, constants, make, names, read, string
from .._native import lib
from ..control import Control, c_control
from .board import Board, Place, private_copy
from .solution import lent_cells

if TYPE_CHECKING:
    from typing_extensions import Unpack

Ground = Literal["safe", "unavoidable", "exhaustive", "lookahead", "safest"]
"""What a piece of advice rests on. The header explains each BOARDCOUNT_MINES_GROUND of the same name."""
Start = Literal["safe", "opening"]
"""The first click is no mine, or shows a zero."""

_GROUNDS: dict[int, Ground] = names("BOARDCOUNT_MINES_GROUND_")
_STARTS = constants("BOARDCOUNT_MINES_START_")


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
class Record:
    """The outcome of a series of games."""

    games: int
    wins: int
    interval: tuple[float, float]
    """The win rate's 95% confidence interval."""


def advise(
    position: Board | str, mines: int | None = None, *, trust_flags: bool = False, **control: Unpack[Control]
) -> Advice:
    """Finds all safe cells, or else the guess that best wins the game. The arguments are those of `solve`.

    >>> advise("4x2x2\\nH2HH\\nHHHH").safe_cells
    [(3, 0), (3, 1)]
    """
    board = private_copy(position, mines, trust_flags)
    advice = make("mines_advice", lib.boardcount_mines_advise, board, c_control(control))
    best, win_chance = lib.boardcount_mines_advice_cell(advice), lib.boardcount_mines_advice_win_chance(advice)
    return Advice(
        cell=(best.x, best.y),
        safety=lib.boardcount_mines_advice_safety(advice),
        reason=string(lib.boardcount_mines_advice_reason(advice)),
        ground=_GROUNDS[lib.boardcount_mines_advice_ground(advice)],
        safe_cells=[(cell.x, cell.y) for cell in lent_cells(lib.boardcount_mines_advice_safe_cells(advice))],
        win_chance=None if math.isnan(win_chance) else win_chance,
    )


def play(
    width: int, height: int, mines: int, *, games: int, seed: int = 0, start: Start = "safe", **control: Unpack[Control]
) -> Record:
    """Plays seeded games by `advise`. The result does not depend on the number of threads."""
    arguments = width, height, mines, choose(start, _STARTS, "start"), games, seed, c_control(control)
    record = read("boardcount_mines_record", lib.boardcount_mines_play, *arguments)
    return Record(record.games, record.wins, (record.low, record.high))


def generate(
    width: int,
    height: int,
    mines: int,
    *,
    first: Place,
    seed: int = 0,
    start: Start = "opening",
    **control: Unpack[Control],
) -> Board:
    """Makes a layout that needs no guess after a first click on `first`. Each cell is "mine" or its number."""
    arguments = width, height, mines, choose(start, _STARTS, "start"), first, seed, c_control(control)
    return Board._adopt(make(Board._KIND, lib.boardcount_mines_generate, *arguments))
