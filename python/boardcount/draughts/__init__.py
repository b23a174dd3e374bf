"""Draughts in every variant and on any board: moves, PDN, perft, batches, search, endgame tables and a bug finder.

>>> board = Board("english")
>>> board.play("11-15")
>>> len(board.legal_moves())
7
"""

from .batch import Batch, Playouts, Step, playouts
from .board import Board, Outcome, Piece, Side
from .endgame import Tables, count_positions, probe
from .endgame_results import Analysis, Counts, DrawRuleEffect, Estimate, Listed, Report, Statistics, Value
from .engine import Engine, Line, SearchResult, annotate, search, solve
from .moves import Move
from .pdn import GameRecord, Item, read_games, write_games
from .variant import Layout, Traits, Variant, variants
from .verdict import Verdict, verify

__all__ = [
    "Analysis",
    "Batch",
    "Board",
    "Counts",
    "DrawRuleEffect",
    "Engine",
    "Estimate",
    "GameRecord",
    "Item",
    "Layout",
    "Line",
    "Listed",
    "Move",
    "Outcome",
    "Piece",
    "Playouts",
    "Report",
    "SearchResult",
    "Side",
    "Statistics",
    "Step",
    "Tables",
    "Traits",
    "Value",
    "Variant",
    "Verdict",
    "annotate",
    "count_positions",
    "playouts",
    "probe",
    "read_games",
    "search",
    "solve",
    "variants",
    "verify",
    "write_games",
]
