"""Minesweeper: exact mine probabilities, proofs, the best move, games, replays, and boards that need no guess.

Cells are (x, y), from 0 at the top left. A layout places all mines so that every number is right.

>>> solution = solve("4x2x2\\nH2HH\\nHHHH")
>>> solution.layouts, solution.probabilities[0][0]
(10, 0.4)
"""

from .board import COVERED, FLAG, MINE, Board, Cell, Format, Place, State
from .constraints import ConstraintOdds, Constraints
from .deduction import CertainCells, Deduction, deduce
from .field import Minefield, Start, first_click
from .games import Advice, Candidate, Ground, Ranking, Record, advise, play, rank
from .proofs import Difficulty, Hint, Proof, hint
from .puzzles import Grade, LayoutFormat, Puzzle, generate, generate_series, grade, write_layout
from .replays import Click, Replay, Review, Verdict
from .solution import Link, Solution, solve

__all__ = [
    "COVERED",
    "FLAG",
    "MINE",
    "Advice",
    "Board",
    "Candidate",
    "Cell",
    "CertainCells",
    "Click",
    "ConstraintOdds",
    "Constraints",
    "Deduction",
    "Difficulty",
    "Format",
    "Grade",
    "Ground",
    "Hint",
    "LayoutFormat",
    "Link",
    "Minefield",
    "Place",
    "Proof",
    "Puzzle",
    "Ranking",
    "Record",
    "Replay",
    "Review",
    "Solution",
    "Start",
    "State",
    "Verdict",
    "advise",
    "deduce",
    "first_click",
    "generate",
    "generate_series",
    "grade",
    "hint",
    "play",
    "rank",
    "solve",
    "write_layout",
]
