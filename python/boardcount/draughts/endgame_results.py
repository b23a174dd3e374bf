"""What endgame tables say: about a position, about a material, and about a build."""

from __future__ import annotations

import dataclasses
from typing import Literal, NamedTuple

from .._calls import constants, names, read, string
from .._native import CData, lib
from .moves import Move
from .variant import SIDES

Result = Literal["win", "draw", "loss"]
Wdl = Literal["win", "cursed_win", "draw", "blessed_loss", "loss"]
"""A cursed win is one that a draw rule takes away, and a blessed loss is the same for the other side."""
Kind = Literal["distance", "results", "conversion"]

RESULTS: dict[int, Result | None] = names("BOARDCOUNT_DRAUGHTS_ENDGAME_") | {
    lib.BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN: None
}
WDLS: dict[int, Wdl | None] = names("BOARDCOUNT_DRAUGHTS_WDL_") | {lib.BOARDCOUNT_DRAUGHTS_WDL_UNKNOWN: None}
KINDS = constants("BOARDCOUNT_DRAUGHTS_TABLES_")
_KIND_NAMES: dict[int, Kind] = names("BOARDCOUNT_DRAUGHTS_TABLES_")


class Value(NamedTuple):
    """What a position or a move is worth to the side to move."""

    result: Result | None
    """How the game ends with best play, or `None` if that takes tables which are too large to build on demand."""
    plies: int | None
    """The distance of a win or a loss, if the tables have it."""


@dataclasses.dataclass(frozen=True)
class Analysis:
    """All that the tables say about one position."""

    result: Result | None
    """How the game ends for the side to move, or `None` if that takes tables which are too large to build on demand."""
    plies: int | None
    """The length of `line`, for a win or a loss."""
    line: list[str]
    """Play by both sides until the game ends, in PDN. It is empty for a draw."""
    moves: dict[Move, Value] = dataclasses.field(repr=False)
    """Every legal move, best first, with its value for the side that makes it."""
    without_draw_rules: Value = dataclasses.field(repr=False)
    """The value that the position would have without draw rules."""

    @property
    def best_moves(self) -> list[Move]:
        """The moves that keep the position's value."""
        return [move for move, value in self.moves.items() if value == (self.result, self.plies)]


class Counts(NamedTuple):
    """Some positions by their result for the side to move."""

    wins: int
    draws: int
    losses: int


@dataclasses.dataclass(frozen=True)
class DrawRuleEffect:
    """What the draw rules make of the positions with one side to move."""

    results: Counts
    """Under the draw rules."""
    wins_taken_by_endings: int
    """The wins that the limit of a small ending takes away, here or later in the game."""
    wins_taken_by_no_progress: int
    """The other wins that are taken away, by the limit on moves without progress."""


@dataclasses.dataclass(frozen=True)
class Statistics:
    """The positions of one material with one side to move, and how they end for that side without draw rules."""

    positions: int
    wins: int
    draws: int
    losses: int
    longest: int
    """The plies of the longest win, or 0 if there is no win or the table has only results."""
    longest_count: int
    """The number of wins of that length."""
    example: str | None
    """The FEN of one of them."""
    draw_rules: DrawRuleEffect | None = dataclasses.field(default=None, repr=False)
    """What the draw rules change. A distance table does not know."""
    quiet: Counts | None = dataclasses.field(default=None, repr=False)
    """The positions in which the side to move has no capture. A distance table does not know."""


@dataclasses.dataclass(frozen=True)
class Report:
    """The results of one material."""

    material: str
    """Such as "KKKvK"."""
    white: Statistics
    """With White to move."""
    black: Statistics
    """With Black to move."""
    bytes: int
    """The size of its table."""
    kind: Kind = dataclasses.field(default="distance", repr=False)
    """What that table holds."""


class Estimate(NamedTuple):
    """What a build would take. Sizes are in bytes."""

    tables: int
    """The number of tables that are missing."""
    memory: int
    """The memory budget that is enough."""
    disk: int
    """The most disk space in use at any time, roughly."""
    table_size: int
    """The size of the missing tables, roughly."""
    seconds: float


class Listed(NamedTuple):
    """One position of a list."""

    fen: str
    value: Wdl | None
    plies: int | None
    """Its distance to win or its conversion distance, if the tables that judged it have one."""
    value_of_black: Wdl | None
    """For a zugzwang, Black's value with Black to move."""


def known_plies(plies: int) -> int | None:
    """A number of plies from C."""
    return None if plies == lib.BOARDCOUNT_DRAUGHTS_UNKNOWN_PLIES else plies


def read_value(value: CData) -> Value:
    """A `boardcount_draughts_value`."""
    result = RESULTS[value.result]
    return Value(result, known_plies(value.plies) if result in ("win", "loss") else None)


def read_reports(reports: CData) -> list[Report]:
    """A `boardcount_draughts_reports`."""
    return [_read_report(reports, index) for index in range(lib.boardcount_draughts_reports_length(reports))]


def _read_report(reports: CData, index: int) -> Report:
    white, black = (
        (
            read("boardcount_draughts_statistics", lib.boardcount_draughts_reports_get, reports, index, side),
            read(
                "boardcount_draughts_rule_statistics", lib.boardcount_draughts_reports_get_rules, reports, index, side
            ),
        )
        for side in (SIDES["white"], SIDES["black"])
    )
    side, rules = white
    sides = _read_statistics(*white), _read_statistics(*black)
    return Report(string(side.material), *sides, side.bytes, _KIND_NAMES[rules.kind])


def _read_statistics(side: CData, rules: CData) -> Statistics:
    example = string(side.example) if side.example else None
    found = Statistics(side.positions, side.wins, side.draws, side.losses, side.longest, side.longest_count, example)
    if rules.kind == KINDS["distance"]:
        return found
    effect = DrawRuleEffect(Counts(*rules.results), rules.wins_taken_by_endings, rules.wins_taken_by_no_progress)
    return dataclasses.replace(found, draw_rules=effect, quiet=Counts(*rules.quiet))
