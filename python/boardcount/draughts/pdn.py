"""Collections of games in PDN, the Portable Draughts Notation."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable, Iterator
from typing import IO, TYPE_CHECKING, Literal, NamedTuple

from .. import errors
from .._calls import call, callback, encode, keeping, make, names, read, read_array, read_string, read_text
from .._handles import LockedHandle
from .._native import CData, ffi, lib
from ..control import Control, c_control
from .board import Board
from .moves import MOVE, Move, written_as
from .variant import Variant, resolve, tagged_variant

if TYPE_CHECKING:
    from typing_extensions import Unpack

ItemKind = Literal["move", "comment", "line_comment", "glyph", "setup", "variation_start", "variation_end"]

_ITEM_KINDS: dict[int, ItemKind] = names("BOARDCOUNT_DRAUGHTS_ITEM_")


class Item(NamedTuple):
    """One part of a game's moves. A variation's items stand between its start and its end."""

    kind: ItemKind
    move: Move | None
    """The move, if it is one."""
    number: int
    """The number of a move or a glyph, and else 0."""
    data: bytes
    """A comment in the file's own encoding, a set-up's FEN, or a move's mark."""

    @property
    def text(self) -> str:
        """`data` as text, with U+FFFD for any bytes that are not UTF-8."""
        return self.data.decode(errors="replace")


class GameRecord(LockedHandle):
    """A game with its tags, comments, variations, marks and set-ups: by default the game that `board` has had.

    A bad game from `read_games` has its `error`, and all but its number, line, tags and `pdn` raises that.

    >>> board = Board()
    >>> board.play("32-28 19-23")
    >>> record = GameRecord(board, White="Ann")
    >>> record.add_comment(2, "an exchange")
    >>> str(record).splitlines()
    ['[White "Ann"]', '', '1. 32-28 19-23 {an exchange} *']
    """

    _KIND = "draughts_record"
    _variant: Variant | None

    def __init__(self, board: Board, **tags: str | bytes) -> None:
        super().__init__(make(self._KIND, lib.boardcount_draughts_record_new, board._snapshot()))
        self._variant = board.variant
        for name, value in tags.items():
            self.set_tag(name, value)

    @classmethod
    def _in_variant(cls, handle: CData, variant: Variant | None) -> GameRecord:
        """With no `variant`, it is that of the game's tags."""
        record = cls._adopt(handle)
        record._variant = variant
        return record

    def copy(self) -> GameRecord:
        """An independent copy, also of a bad game."""
        return self._in_variant(self._snapshot(), self._variant)

    @staticmethod
    def parse(text: str | bytes, variant: Variant | str | None = None) -> GameRecord:
        """The one game of `text`. A bad game raises its error."""
        games = read_games(_as_bytes(text), variant)
        record = next(games, None)
        if record is None or next(games, None) is not None:
            raise errors.ParseError("the text must hold one game: read_games reads any number")
        call(lib.boardcount_draughts_record_check, record._handle)
        return record

    @property
    def error(self) -> errors.Error | None:
        """What is wrong with the game, if anything. It names the game, the line and the move."""
        try:
            with self._lock:
                call(lib.boardcount_draughts_record_check, self._handle)
        except errors.Error as error:
            return error.with_traceback(None)
        return None

    @property
    def number(self) -> int:
        """The game's number in its collection, from 1."""
        with self._lock:
            return int(lib.boardcount_draughts_record_number(self._handle))

    @property
    def line(self) -> int:
        """The line of its collection on which the game starts, from 1."""
        with self._lock:
            return int(lib.boardcount_draughts_record_line(self._handle))

    @property
    def raw_tags(self) -> list[tuple[bytes, bytes]]:
        """Each tag's name and value in the file's own encoding."""
        with self._lock:
            tags, count = read_array("boardcount_draughts_tag", 16, lib.boardcount_draughts_record_tags, self._handle)
            return [(_copy(tag.name), _copy(tag.value)) for tag in tags[0:count]]

    @property
    def tags(self) -> dict[str, str]:
        """A copy of the tags as text, with U+FFFD for any bytes that are not UTF-8."""
        tags: dict[str, str] = {}
        for name, value in self.raw_tags:
            tags.setdefault(name.decode(errors="replace"), value.decode(errors="replace"))
        return tags

    @property
    def result(self) -> str | None:
        """The result, such as "2-0": that of the Result tag, or else the one after the moves."""
        with self._lock:
            result = _copy(read("boardcount_bytes", lib.boardcount_draughts_record_result, self._handle))
        return result.decode(errors="replace") or None

    @property
    def variant(self) -> Variant:
        """The variant in which the game is played."""
        with self._lock:
            if self._variant is None:
                handle = make("draughts_variant", lib.boardcount_draughts_record_variant, self._handle)
                self._variant = tagged_variant(handle)
            return self._variant

    @property
    def plies(self) -> int:
        """The number of moves in the main line."""
        with self._lock:
            call(lib.boardcount_draughts_record_check, self._handle)
            return int(lib.boardcount_draughts_record_plies(self._handle))

    @property
    def fen(self) -> str:
        """The position at the end of the main line."""
        with self._lock:
            return read_string(lib.boardcount_draughts_record_fen, self._handle)

    @property
    def items(self) -> list[Item]:
        """The moves, comments, glyphs, set-ups and variations, in their order."""
        with self._lock:
            array, count = read_array(
                "boardcount_draughts_item", 256, lib.boardcount_draughts_record_items, self._handle
            )
            return [
                Item(_ITEM_KINDS[item.kind], self._move(item, index), item.number, _copy(item.text))
                for index, item in enumerate(array[0:count])
            ]

    @property
    def moves(self) -> list[Move]:
        """The moves of the main line."""
        with self._lock:
            moves = self.variant._moves.many(*read_array(MOVE, 128, lib.boardcount_draughts_record_moves, self._handle))
            return written_as(moves, read_text(lib.boardcount_draughts_record_move_texts, self._handle).split())

    def _move(self, item: CData, index: int) -> Move | None:
        if item.kind != lib.BOARDCOUNT_DRAUGHTS_ITEM_MOVE:
            return None
        move = (self._variant or self.variant)._moves.one(ffi.addressof(item.played))
        if item.played.capture_count < 2:
            return move
        return move._written_as(read_string(lib.boardcount_draughts_record_move_text, self._handle, index))

    @property
    def clocks(self) -> list[float | None]:
        """The seconds left after each move of the main line, where a comment such as {[%clk 1:55:21]} gives them."""
        with self._lock:
            clocks = ffi.unpack(*read_array("double", 256, lib.boardcount_draughts_record_clocks, self._handle))
        return [None if seconds < 0 else seconds for seconds in clocks]

    def board(self, ply: int | None = None) -> Board:
        """The board after `ply` moves of the main line, by default all. Its history starts at the last set-up."""
        with self._lock:
            arguments = self._handle, lib.boardcount_draughts_record_plies(self._handle) if ply is None else ply
            board = Board._adopt(make("draughts_board", lib.boardcount_draughts_record_board, *arguments))
        call(lib.boardcount_draughts_board_set_control, board._handle, c_control({}))
        board._variant = self.variant
        return board

    def set_tag(self, name: str, value: str | bytes) -> None:
        """Gives a tag a value. FEN, GameType and Variant follow from the game, and cannot be set."""
        data = _as_bytes(value)
        with self._lock:
            call(lib.boardcount_draughts_record_set_tag, self._handle, encode(name, "the name"), data, len(data))

    def add_comment(self, ply: int, text: str | bytes) -> None:
        """Adds a comment after `ply` moves of the main line."""
        data = _as_bytes(text)
        with self._lock:
            call(lib.boardcount_draughts_record_add_comment, self._handle, ply, data, len(data))

    def add_variation(self, ply: int, line: Iterable[Move] | str) -> None:
        """Adds a variation, which is played in place of the main line's move at `ply`, counted from 1."""
        if isinstance(line, str):
            board = self.board(max(ply - 1, 0))
            earlier = len(board.history)
            board.play(line)
            line = board.history[earlier:]
        moves = ffi.new(f"{MOVE}[]", [move._struct[0] for move in line])
        with self._lock:
            call(lib.boardcount_draughts_record_add_variation, self._handle, ply, moves, len(moves))

    def pdn(self) -> bytes:
        """The game as PDN 3.0, with an empty line after it. The lines of a bad game become line comments."""
        with self._lock:
            return bytes(ffi.buffer(*read_array("uint8_t", 4096, lib.boardcount_draughts_record_pdn, self._handle)))

    def __str__(self) -> str:
        return self.pdn().decode(errors="replace").rstrip("\n")

    def __repr__(self) -> str:
        summary = f"{self.error}" if self.error else f"{self.variant.name}, {self.plies} plies"
        return f"<GameRecord {self.tags}: {summary}>"

    def __eq__(self, other: object) -> bool:
        return self.pdn() == other.pdn() if isinstance(other, GameRecord) else NotImplemented

    def __reduce__(self) -> tuple[object, ...]:
        return GameRecord.parse, (self.pdn(), self.variant)


def read_games(
    source: str | os.PathLike[str] | bytes | IO[bytes] | IO[str],
    variant: Variant | str | None = None,
    **control: Unpack[Control],
) -> Iterator[GameRecord]:
    """Streams the games of a path, an open file or bytes, in constant memory. A bad game has its `error` set.

    With no `variant`, each game's tags choose one, and with no such tag it is international.

    >>> [(game.variant.name, game.plies) for game in read_games(b'[GameType "25"] 1. cd4 ba5 *  1. 32-28 *')]
    [('russian', 2), ('international', 1)]
    """
    given = None if variant is None else resolve(variant)
    budgets = c_control(control)
    settings = ffi.NULL if given is None else given._handle, budgets
    stream = None
    if isinstance(source, bytes):
        reader = make("draughts_reader", lib.boardcount_draughts_reader_from_bytes, source, len(source), *settings)
    elif isinstance(source, str | os.PathLike):
        path = encode(os.fspath(source), "the path")
        reader = make("draughts_reader", lib.boardcount_draughts_reader_open, path, *settings)
    else:
        stream = ffi.new_handle(_Stream(source))
        reader = make("draughts_reader", lib.boardcount_draughts_reader_new, _supply, stream, *settings)
    return _records(keeping(reader, stream, budgets), given)


def write_games(target: str | os.PathLike[str] | IO[bytes], games: Iterable[GameRecord]) -> None:
    """Writes games to a binary file, or to a path. A file at that path is replaced only once all are written."""
    if not isinstance(target, str | os.PathLike):
        target.writelines(game.pdn() for game in games)
        return
    # A device or a pipe cannot be replaced.
    if os.path.exists(target) and not os.path.isfile(target):
        with open(target, "wb") as file:
            write_games(file, games)
        return
    path = os.path.realpath(target)
    partial = f"{path}.{os.getpid()}.partial"
    try:
        with open(partial, "wb") as file:
            if os.path.exists(path):
                shutil.copymode(path, partial)
            write_games(file, games)
        os.replace(partial, path)
    finally:
        if os.path.exists(partial):
            os.remove(partial)


def _records(reader: CData, variant: Variant | None) -> Iterator[GameRecord]:
    while handle := make(GameRecord._KIND, lib.boardcount_draughts_reader_next, reader):
        yield GameRecord._in_variant(handle, variant)


class _Stream:
    """An open file that gives bytes, also if it was opened as text."""

    def __init__(self, file: IO[bytes] | IO[str]) -> None:
        self._file, self._pending = file, b""

    def read(self, most: int) -> bytes:
        """Up to `most` bytes, and none only at the end."""
        data = self._pending or _as_bytes(self._file.read(most))
        self._pending = data[most:]
        return data[:most]


@callback("read_callback")
def _supply(stream: CData, buffer: CData, capacity: int, length: CData) -> int:
    data = ffi.from_handle(stream).read(capacity)
    ffi.memmove(buffer, data, len(data))
    length[0] = len(data)
    return 0


def _as_bytes(text: str | bytes) -> bytes:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def _copy(lent: CData) -> bytes:
    copy: bytes = ffi.buffer(lent.data, lent.length)[:]
    return copy
