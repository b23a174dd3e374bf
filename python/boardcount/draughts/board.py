"""A position with the moves that led to it."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Literal

from .._calls import (
    call,
    callback,
    choose,
    encode,
    encode_path,
    failure,
    keeping,
    names,
    options,
    read,
    read_array,
    read_count,
    read_string,
    read_text,
    string,
)
from .._handles import BoardHandle
from .._native import CData, ffi, lib
from ..control import Control, byte_count, c_control
from ..errors import InvalidArgumentError
from .moves import MOVE, Move, MoveBuffer, written_as
from .variant import SIDES, Colouring, Size, Variant, resolve

if TYPE_CHECKING:
    from typing_extensions import Unpack

Side = Literal["white", "black"]
Piece = Literal["white_man", "black_man", "white_king", "black_king"]
Outcome = Literal["white_wins", "black_wins", "draw_repetition", "draw_no_progress", "draw_ending"]

_PIECES: dict[int, Piece] = {
    lib.BOARDCOUNT_DRAUGHTS_WHITE_MAN: "white_man",
    lib.BOARDCOUNT_DRAUGHTS_BLACK_MAN: "black_man",
    lib.BOARDCOUNT_DRAUGHTS_WHITE_KING: "white_king",
    lib.BOARDCOUNT_DRAUGHTS_BLACK_KING: "black_king",
}
_PIECE_CODES: dict[str, int] = {piece: code for code, piece in _PIECES.items()}
_OUTCOMES: dict[int, Outcome | None] = {
    **names("BOARDCOUNT_DRAUGHTS_OUTCOME_"),
    lib.BOARDCOUNT_DRAUGHTS_OUTCOME_NONE: None,
}
DUPLICATES = {False: lib.BOARDCOUNT_DRAUGHTS_DROP_DUPLICATES, True: lib.BOARDCOUNT_DRAUGHTS_KEEP_DUPLICATES}

# A search's inner loop calls these, so they are looked up once and called directly.
_list_moves = lib.boardcount_draughts_board_moves
_play = lib.boardcount_draughts_board_play
_undo = lib.boardcount_draughts_board_undo


class Board(BoardHandle):
    """A position of any variant and size: by default its start. It draws itself in a notebook.

    A square is its number, from 1, or its name, such as "c3".

    >>> board = Board("international", fen="W:W31-50:B1-20")
    >>> board.play("32-28 19-23")
    >>> [str(move) for move in board.legal_moves()]
    ['28x19']
    """

    _KIND = "draughts_board"
    _variant: Variant
    _buffer: MoveBuffer | None = None

    def __init__(
        self,
        variant: Variant | str = "international",
        fen: str | None = None,
        *,
        size: Size | None = None,
        colouring: Colouring = "standard",
    ) -> None:
        self._variant = resolve(variant, size, colouring)
        super().__init__(self._clone(self._variant._start))
        if fen is not None:
            self.fen = fen

    def copy(self) -> Board:
        """An independent copy, with the history."""
        return self._sibling(self._snapshot())

    def _sibling(self, handle: CData) -> Board:
        board = self._adopt(handle)
        board._variant = self._variant
        return board

    def _square(self, square: int | str) -> int:
        name = encode(str(square), "the square")
        return int(read("uint32_t", lib.boardcount_draughts_board_parse_square, self._variant._start, name))

    @property
    def variant(self) -> Variant:
        """The rules and the board's size."""
        return self._variant

    @property
    def fen(self) -> str:
        """The position with the counters that matter to its moves or to a draw. Setting it starts a new game."""
        with self._lock:
            return read_string(lib.boardcount_draughts_board_fen, self._handle)

    @fen.setter
    def fen(self, fen: str) -> None:
        with self._lock:
            call(lib.boardcount_draughts_board_set_fen, self._handle, encode(fen, "fen"))

    @property
    def plain_fen(self) -> str:
        """The pieces and the side to move as a standard FEN, with no counters."""
        with self._lock:
            return read_string(lib.boardcount_draughts_board_plain_fen, self._handle)

    @property
    def mover(self) -> Side:
        """The side to move. Setting it starts a new game."""
        with self._lock:
            return "white" if lib.boardcount_draughts_board_mover(self._handle) == SIDES["white"] else "black"

    @mover.setter
    def mover(self, side: Side) -> None:
        with self._lock:
            call(lib.boardcount_draughts_board_set_mover, self._handle, choose(side, SIDES, "the side"))

    @property
    def key(self) -> int:
        """A 64-bit hash of the position. It depends only on the squares' numbers."""
        with self._lock:
            return int(lib.boardcount_draughts_board_key(self._handle))

    @property
    def outcome(self) -> Outcome | None:
        """How the game has ended, if it has."""
        with self._lock:
            return _OUTCOMES[lib.boardcount_draughts_board_outcome(self._handle)]

    @property
    def history(self) -> list[Move]:
        """The moves played since the game started, oldest first."""
        with self._lock:
            moves = self._history()
            if all(move._struct.capture_count < 2 for move in moves):
                return moves
            return written_as(moves, read_text(lib.boardcount_draughts_board_history_text, self._handle).split())

    def _history(self) -> list[Move]:
        return self._variant._moves.many(*read_array(MOVE, 64, lib.boardcount_draughts_board_history, self._handle))

    def square_at(self, x: int, y: int) -> int | None:
        """The square in column `x` and row `y`, from 0 at White's top left; `None` if that is not played."""
        if not (0 <= x < 1 << 32 and 0 <= y < 1 << 32):
            return None
        return int(lib.boardcount_draughts_board_square_at(self._variant._start, x, y)) or None

    def square_name(self, square: int | str) -> str:
        """A square as the variant writes it."""
        return read_string(lib.boardcount_draughts_board_square_name, self._variant._start, self._square(square))

    def __getitem__(self, square: int | str) -> Piece | None:
        """The piece on a square."""
        with self._lock:
            return _PIECES.get(lib.boardcount_draughts_board_piece(self._handle, self._square(square)))

    def __setitem__(self, square: int | str, piece: Piece | None) -> None:
        """Puts a piece on a square, or empties it, and starts a new game from there."""
        code = lib.BOARDCOUNT_DRAUGHTS_NO_PIECE if piece is None else choose(piece, _PIECE_CODES, "the piece")
        with self._lock:
            call(lib.boardcount_draughts_board_set_piece, self._handle, self._square(square), code)

    def pieces(self) -> dict[int, Piece]:
        """Every piece, by its square."""
        with self._lock:
            codes = ffi.unpack(*read_array("uint8_t", 512, lib.boardcount_draughts_board_pieces, self._handle))
        return {square: _PIECES[code] for square, code in enumerate(codes, 1) if code}

    def set_pieces(self, pieces: Mapping[int, Piece] | Mapping[str, Piece], mover: Side) -> None:
        """Starts a new game from these pieces alone."""
        codes = [lib.BOARDCOUNT_DRAUGHTS_NO_PIECE] * lib.boardcount_draughts_board_square_count(self._variant._start)
        for square, piece in pieces.items():
            codes[self._square(square) - 1] = choose(piece, _PIECE_CODES, "the piece")
        side = choose(mover, SIDES, "the side")
        with self._lock:
            call(lib.boardcount_draughts_board_set_pieces, self._handle, side, codes, len(codes))

    def legal_moves(self, *, keep_duplicates: bool = False) -> list[Move]:
        """The legal moves, in a fixed order. With `keep_duplicates`, a capture is listed once for each route."""
        with self._lock:
            buffer = self._buffer
            if buffer is None:
                buffer = self._buffer = MoveBuffer(32, self._variant._moves)
            status = _list_moves(
                self._handle, DUPLICATES[keep_duplicates], buffer.array, buffer.capacity, buffer.length
            )
            if not status:
                return buffer.moves(self, keep_duplicates)
            if status != lib.BOARDCOUNT_BUFFER_TOO_SMALL:
                raise failure(status)
            self._buffer = MoveBuffer(2 * buffer.length[0], self._variant._moves)
            return self.legal_moves(keep_duplicates=keep_duplicates)

    def play(self, move: Move | str) -> None:
        """Plays a move, or text such as "32-28 19-23" or a PDN game: all of it, or none with an `IllegalError`."""
        # Here and in `undo`, a `with` statement would take a fifth of the time.
        try:
            self._lock.acquire()
            if not isinstance(move, Move):
                call(lib.boardcount_draughts_board_play_text, self._handle, encode(move, "a move that is no Move"))
            elif status := _play(self._handle, move._struct):
                raise failure(status)
        finally:
            self._lock.release()

    def undo(self) -> None:
        """Takes back the last move."""
        try:
            self._lock.acquire()
            if status := _undo(self._handle):
                raise failure(status)
        finally:
            self._lock.release()

    def parse_move(self, text: str) -> Move:
        """The legal move that `text` names: "32-28", "28x19", "c3d4" or a capture's path."""
        with self._lock:
            found = read(MOVE, lib.boardcount_draughts_board_parse_move, self._handle, encode(text, "the move"))
            return self._legal_move(ffi.addressof(found))

    def _legal_move(self, pointer: CData) -> Move:
        """The legal move at `pointer`, which prints as its PDN in this position."""
        move = self._variant._moves.one(pointer)
        return move if move._struct.capture_count < 2 else move._written_as(self.move_text(move))

    def move_text(self, move: Move) -> str:
        """A legal move in PDN, with a capture's path if its start and end do not identify it."""
        with self._lock:
            return read_string(lib.boardcount_draughts_board_move_text, self._handle, move._struct)

    def move_texts(self, *, keep_duplicates: bool = False) -> list[str]:
        """The legal moves in PDN, in the order of `legal_moves`."""
        with self._lock:
            texts = read_text(lib.boardcount_draughts_board_move_texts, self._handle, DUPLICATES[keep_duplicates])
        return texts.split()

    def perft(
        self,
        depth: int,
        *,
        keep_duplicates: bool = False,
        table_size: int | str | None = None,
        checkpoint: str | os.PathLike[str] | None = None,
        on_root_move: Callable[[str, int], object] | None = None,
        on_leaf: Callable[[Board], object] | None = None,
        **control: Unpack[Control],
    ) -> int:
        """Counts the sequences of exactly `depth` legal moves.

        `table_size` is the most memory for merging equal positions; 0 turns that off. `checkpoint` is a folder to
        save the state in, and to resume from. `on_root_move` receives each first move's PDN with its leaves.
        `on_leaf` receives the board after each sequence, which is far slower.
        """
        if depth < 0:
            raise InvalidArgumentError(f"the depth is {depth}, but must not be negative")
        settings = ffi.NULL
        if keep_duplicates or (table_size, checkpoint, on_root_move, on_leaf) != (None,) * 4:
            table = 0 if table_size is None else byte_count(table_size) or lib.BOARDCOUNT_DRAUGHTS_NO_TABLE
            settings = options("draughts_perft_options", duplicates=DUPLICATES[keep_duplicates], table_size=table)
            settings.checkpoint = folder = encode_path(checkpoint, "checkpoint")
            listeners = ffi.new_handle(on_root_move), ffi.new_handle((self, on_leaf))
            settings.root_move_user, settings.leaf_user = listeners
            settings = keeping(settings, folder, listeners)
            settings.on_root_move = ffi.NULL if on_root_move is None else _on_root_move
            settings.on_leaf = ffi.NULL if on_leaf is None else _on_leaf
        return read_count(lib.boardcount_draughts_board_perft, self._snapshot(), depth, settings, c_control(control))

    def divide(
        self,
        depth: int,
        *,
        keep_duplicates: bool = False,
        table_size: int | str | None = None,
        **control: Unpack[Control],
    ) -> dict[str, int]:
        """The `perft` below each first move, by its PDN."""
        leaves: dict[str, int] = {}

        def add(move: str, count: int) -> None:
            leaves[move] = leaves.get(move, 0) + count

        self.perft(depth, keep_duplicates=keep_duplicates, table_size=table_size, on_root_move=add, **control)
        return leaves

    def diagram(self, *, with_names: bool = False, flipped: bool = False) -> str:
        """The board as lines of text. `with_names` adds the squares' numbers or names. `flipped` is Black's view."""
        return self._picture(as_diagram=True, with_names=with_names, flipped=flipped)

    def svg(self, *, with_names: bool = True, flipped: bool = False, route: Move | str | None = None) -> str:
        """The board as SVG, with the side to move and the route of the legal move `route`, or else of the last."""
        move = self.parse_move(route) if isinstance(route, str) else route
        return self._picture(with_names=with_names, flipped=flipped, route=ffi.NULL if move is None else move._struct)

    def _picture(self, **fields: object) -> str:
        settings = options("draughts_picture_options", **fields)
        with self._lock:
            return read_text(lib.boardcount_draughts_board_picture, self._handle, settings)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.diagram().rstrip("\n")

    def __repr__(self) -> str:
        return f"Board({self._variant!r}, fen={self.fen!r})"

    def __reduce__(self) -> tuple[object, ...]:
        start = self.copy()
        history = start._history()
        for _ in history:
            start.undo()
        return Board, (self._variant, start.fen), history

    def __setstate__(self, history: list[Move]) -> None:
        for move in history:
            self.play(move)


@callback("draughts_root_move_callback")
def _on_root_move(listener: CData, _move: CData, text: CData, leaves: CData) -> int:
    # Unlike `int`, `Decimal` reads any number of digits.
    ffi.from_handle(listener)(string(text), int(Decimal(string(leaves))))
    return 0


@callback("draughts_leaf_callback")
def _on_leaf(user: CData, leaf: CData) -> int:
    root, listener = ffi.from_handle(user)
    listener(root._sibling(Board._clone(leaf)))
    return 0
