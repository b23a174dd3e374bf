"""Endgames solved exactly, with and without the draw rules."""

from __future__ import annotations

import operator
import os
from typing import TYPE_CHECKING, Literal

from .._calls import (
    call,
    callback,
    choose,
    constants,
    encode,
    encode_path,
    make,
    positive,
    read,
    read_array,
    read_count,
    string,
)
from .._native import CData, ffi, lib
from ..control import Control, byte_count, c_control
from .board import Board
from .endgame_results import (
    KINDS,
    RESULTS,
    WDLS,
    Analysis,
    Estimate,
    Kind,
    Listed,
    Report,
    Result,
    Value,
    Wdl,
    known_plies,
    read_reports,
    read_value,
)
from .variant import Size, Variant, resolve

if TYPE_CHECKING:
    from collections.abc import Callable

    from typing_extensions import Unpack

_PROPERTIES = {name: code for code, name in WDLS.items() if name} | constants("BOARDCOUNT_DRAUGHTS_LIST_")
_MOVERS = {"both": 0, "white": lib.BOARDCOUNT_DRAUGHTS_ONLY_WHITE, "black": lib.BOARDCOUNT_DRAUGHTS_ONLY_BLACK}


class Tables:
    """Tables of any variants and boards: in `folder`, which is made if need be, or else in memory.

    `cache_size` limits the memory for decoded blocks of results and conversion distances.

    >>> Tables().build("KKvK", size=6).white.longest > 0
    True
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None, *, cache_size: int | str | None = None) -> None:
        self._handle = make("draughts_tables", lib.boardcount_draughts_tables_new, encode_path(folder, "the folder"))
        if cache_size is not None:
            call(lib.boardcount_draughts_tables_set_cache_size, self._handle, byte_count(cache_size))

    def build(
        self,
        material: str,
        variant: Variant | str = "international",
        *,
        size: Size | None = None,
        kind: Kind = "distance",
        **control: Unpack[Control],
    ) -> Report:
        """Solves a material such as "KKKvK" or "KMvMM", with all that it depends on. Existing tables are kept."""
        if isinstance(material, int) or str(material).strip().isdecimal():
            raise TypeError(f"{material!r} is no material: for a number of pieces, use build_up_to")
        return self._build(_selection(material, kind, resolve(variant, size)), control)[0]

    def build_up_to(
        self,
        pieces: int,
        variant: Variant | str = "international",
        *,
        size: Size | None = None,
        kind: Kind = "distance",
        **control: Unpack[Control],
    ) -> list[Report]:
        """Solves every material of up to so many pieces."""
        return self._build(_selection(operator.index(pieces), kind, resolve(variant, size)), control)

    def estimate(
        self,
        materials: str | int,
        variant: Variant | str = "international",
        *,
        size: Size | None = None,
        kind: Kind = "distance",
        **control: Unpack[Control],
    ) -> Estimate:
        """What it would take to build one material, or all of up to a number of pieces."""
        arguments = self._handle, *_selection(materials, kind, resolve(variant, size)), c_control(control)
        found = read("boardcount_draughts_estimate", lib.boardcount_draughts_tables_estimate, *arguments)
        return Estimate(found.tables, found.memory, found.disk, found.table_size, found.seconds)

    def check(
        self, variant: Variant | str = "international", *, size: Size | None = None, **control: Unpack[Control]
    ) -> list[Report]:
        """Reads every table of a variant, and raises `CorruptFileError` if one is damaged."""
        arguments = self._handle, resolve(variant, size)._handle, c_control(control)
        return read_reports(make("draughts_reports", lib.boardcount_draughts_tables_check, *arguments))

    def verify(
        self,
        materials: str | int,
        variant: Variant | str = "international",
        *,
        size: Size | None = None,
        kind: Kind = "distance",
        share: float = 1.0,
        seed: int = 0,
        **control: Unpack[Control],
    ) -> int:
        """Checks a `share` of finished tables against the move generator, and returns the positions checked."""
        arguments = self._handle, *_selection(materials, kind, resolve(variant, size)), share, seed, c_control(control)
        return int(read("uint64_t", lib.boardcount_draughts_tables_verify, *arguments))

    def value(self, board: Board) -> Value | None:
        """Looks a position up without draw rules, and builds nothing: `None` if it has no distance table."""
        with board._lock:
            value = read("boardcount_draughts_value", lib.boardcount_draughts_tables_value, self._handle, board._handle)
        return None if value.result == lib.BOARDCOUNT_DRAUGHTS_ENDGAME_UNKNOWN else read_value(value)

    def result(self, board: Board) -> Result | None:
        """Looks a position up under the draw rules, and builds nothing: `None` if the tables at hand do not tell."""
        with board._lock:
            return RESULTS[read("uint32_t", lib.boardcount_draughts_tables_result, self._handle, board._handle)]

    def probe(self, board: Board, *, draw_rules: bool = True, **control: Unpack[Control]) -> Analysis:
        """Finds a position's value, moves and line, by default under the draw rules and with the board's counters.

        Missing tables are built, up to two billion entries.
        """
        board = board.copy()
        function = lib.boardcount_draughts_tables_adjudicate if draw_rules else lib.boardcount_draughts_tables_probe
        analysis = make("draughts_analysis", function, self._handle, board._handle, c_control(control))
        value, without_draw_rules = (
            read_value(read("boardcount_draughts_value", reader, analysis))
            for reader in (
                lib.boardcount_draughts_analysis_value,
                lib.boardcount_draughts_analysis_value_without_draw_rules,
            )
        )
        array, count = read_array(
            "boardcount_draughts_valued_move", 64, lib.boardcount_draughts_analysis_moves, analysis
        )
        moves = {board._legal_move(ffi.addressof(entry.played)): read_value(entry.value) for entry in array[0:count]}
        line = string(lib.boardcount_draughts_analysis_line_text(analysis)).split()
        return Analysis(*value, line, moves, without_draw_rules)

    def for_each(
        self,
        material: str,
        wanted: Wdl | Literal["longest", "zugzwangs"],
        receiver: Callable[[Listed], object],
        variant: Variant | str = "international",
        *,
        size: Size | None = None,
        kind: Kind | None = None,
        mover: Literal["white", "black", "both"] = "both",
        captures: bool = True,
        **control: Unpack[Control],
    ) -> None:
        """Gives `receiver` each position of a material with a value, each longest win, or each mutual zugzwang.

        The list ends early if `receiver` returns `False`. The tables that judge are by default those of distances for
        the longest wins, and else those of results.

        >>> found = []
        >>> Tables().for_each("KvK", "longest", found.append, "english", mover="white")
        >>> len(found), found[0].plies
        (34, 11)
        """
        arguments = _selection(
            material, kind or ("distance" if wanted == "longest" else "results"), resolve(variant, size)
        )
        flags = choose(mover, _MOVERS, "the mover") | (0 if captures else lib.BOARDCOUNT_DRAUGHTS_ONLY_QUIET)
        what = choose(wanted, _PROPERTIES, "what to list"), arguments[2], flags
        user = ffi.new_handle(receiver)
        call(
            lib.boardcount_draughts_tables_list,
            self._handle,
            *arguments[:2],
            *what,
            _on_listed,
            user,
            c_control(control),
        )

    def _build(self, selection: tuple[CData, bytes, int], control: Control) -> list[Report]:
        arguments = self._handle, *selection, c_control(control)
        return read_reports(make("draughts_reports", lib.boardcount_draughts_tables_build_kind, *arguments))


def probe(board: Board, *, draw_rules: bool = True, **control: Unpack[Control]) -> Analysis:
    """Solves one position with tables built in memory. To keep them for the next, use `Tables`.

    >>> probe(Board(fen="W:W28:B23"))
    Analysis(result='win', plies=1, line=['28x19'])
    """
    return Tables().probe(board, draw_rules=draw_rules, **control)


def count_positions(
    pieces: int | None = None,
    variant: Variant | str = "international",
    *,
    size: Size | None = None,
    both_colours: bool = False,
) -> int:
    """The positions with so many pieces, or with any number, for one given side to move.

    No side has more pieces than at the start, and no man is on its crowning row. With `both_colours` each has a piece.
    """
    arguments = resolve(variant, size)._handle, positive(pieces, "pieces"), both_colours
    return read_count(lib.boardcount_draughts_variant_positions, *arguments)


def _selection(materials: str | int, kind: Kind, variant: Variant) -> tuple[CData, bytes, int]:
    text = str(materials) if isinstance(materials, int) else materials
    return variant._handle, encode(text, "the material"), choose(kind, KINDS, "the kind")


@callback("draughts_list_callback")
def _on_listed(receiver: CData, listed: CData) -> int:
    found = Listed(string(listed.fen), WDLS[listed.wdl], known_plies(listed.plies), WDLS[listed.wdl_of_black])
    return int(ffi.from_handle(receiver)(found) is False)
