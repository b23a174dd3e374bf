"""Boards that need no guess: making them, grading them, and writing them for other programs."""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Literal

from .._calls import choose, encode, make, options, positive, read_array
from .._native import ffi, lib
from ..control import Control, c_control
from .board import Board, Place, place_of
from .field import Start, rules, seed_or_fresh
from .proofs import DIFFICULTIES, Difficulty
from .replays import layout_copy

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .board import Position

LayoutFormat = Literal["hill", "jsminesweeper", "mbf", "tatham"]
"""A format for a whole layout. JSMinesweeper loads "jsminesweeper" and "mbf" as a game."""

_CODES: dict[str, int] = {name: code for code, name in DIFFICULTIES.items()}


@dataclasses.dataclass(frozen=True)
class Puzzle:
    """A layout that logic alone clears."""

    layout: Board
    """Each cell is "mine" or its number."""
    first_click: Place
    difficulty: Difficulty
    """The hardest reasoning that it needs."""
    seed: int
    """The seed with which it is the first board of a series."""


@dataclasses.dataclass(frozen=True)
class Grade:
    """How a layout plays by logic."""

    needs_guess: bool
    difficulty: Difficulty
    """The hardest reasoning that the game needs, up to its first guess if it has one."""
    bbbv: int
    """The 3BV: the fewest left clicks that clear the board."""
    position: Board | None
    """Where logic ends, if the game needs a guess."""
    guess: Place | None
    """The safest cell of that position."""
    safety: float | None
    """The chance that this cell is safe."""


def generate(
    width: int,
    height: int,
    mines: int,
    *,
    first: Place | None = None,
    seed: int | None = None,
    start: Start = "opening",
    difficulty: Difficulty | None = None,
    **control: Unpack[Control],
) -> Board:
    """The layout of the one board that `generate_series` makes from these arguments."""
    if difficulty is None and first is not None:
        # This spares the grading.
        arguments = *rules(width, height, mines, start), tuple(first), seed_or_fresh(seed), c_control(control)
        return Board._adopt(make(Board._KIND, lib.boardcount_mines_generate, *arguments))
    series = generate_series(
        width, height, mines, 1, first=first, seed=seed, start=start, difficulty=difficulty, **control
    )
    return series[0].layout


def generate_series(
    width: int,
    height: int,
    mines: int,
    boards: int,
    *,
    first: Place | None = None,
    seed: int | None = None,
    start: Start = "opening",
    difficulty: Difficulty | None = None,
    **control: Unpack[Control],
) -> list[Puzzle]:
    """Makes boards that need no guess after a click on `first`, by default the middle. The default seed is fresh.

    If it finds no board of exactly the `difficulty` that is given, it raises `FailedError`.

    >>> [puzzle.difficulty for puzzle in generate_series(16, 16, 40, 2, difficulty="chain")]
    ['chain', 'chain']
    """
    wanted = options(
        "mines_generate_options",
        difficulty=0 if difficulty is None else choose(difficulty, _CODES, "difficulty"),
        boards=positive(boards, "boards"),
        has_first=first is not None,
        first=(0, 0) if first is None else tuple(first),
        seed=seed_or_fresh(seed),
    )
    arguments = *rules(width, height, mines, start), wanted, c_control(control)
    series = make("mines_puzzles", lib.boardcount_mines_generate_series, *arguments)

    def puzzle(index: int) -> Puzzle:
        facts = lib.boardcount_mines_puzzles_get(series, index)
        layout = Board._adopt(Board._clone(lib.boardcount_mines_puzzles_layout(series, index)))
        return Puzzle(layout, place_of(facts.first), DIFFICULTIES[facts.difficulty], facts.seed)

    return [puzzle(index) for index in range(boards)]


def grade(layout: Position, first: Place, **control: Unpack[Control]) -> Grade:
    """Plays a layout by logic from a click on `first`. Its mines are the cells that are "mine", or * in a text."""
    handle = make("mines_grade", lib.boardcount_mines_grade_new, layout_copy(layout), tuple(first), c_control(control))
    figures, position = lib.boardcount_mines_grade_get(handle), lib.boardcount_mines_grade_position(handle)
    return Grade(
        needs_guess=bool(figures.needs_guess),
        difficulty=DIFFICULTIES[figures.difficulty],
        bbbv=figures.bbbv,
        position=Board._adopt(Board._clone(position)) if position else None,
        guess=place_of(figures.guess) if position else None,
        safety=figures.safety if position else None,
    )


def write_layout(layout: Position, first: Place, format: LayoutFormat) -> bytes:
    """The bytes of a file that holds a layout and its first click. `Replay` reads every such format."""
    arguments = layout_copy(layout), tuple(first), encode(format, "format")
    return bytes(ffi.buffer(*read_array("uint8_t", 1024, lib.boardcount_mines_layout_write, *arguments)))
