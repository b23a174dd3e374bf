"""Legal Go positions: how many there are, what they look like, and uniform samples of them.

>>> count(4, 4)
24318165
>>> Board.parse("X?\\n??").count()
16
"""

from __future__ import annotations

import dataclasses
import itertools
import os
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Literal, NamedTuple, SupportsIndex

from ._arrays import board_array, codes, integers, output
from ._calls import (
    call,
    choose,
    constants,
    encode,
    encode_optional,
    encode_path,
    integer,
    keeping,
    make,
    names,
    options,
    read,
    read_string,
    read_text,
    string,
)
from ._handles import BoardHandle
from ._native import CData, ffi, lib
from .control import Control, c_control
from .errors import InvalidArgumentError
from .grid import Grid

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._arrays import Array, ArrayLike

__all__ = [
    "BLACK",
    "EMPTY",
    "FREE",
    "OFF",
    "WHITE",
    "Board",
    "DryRun",
    "Forecast",
    "Format",
    "Group",
    "Occupancy",
    "Point",
    "Recurrence",
    "Stones",
    "Totals",
    "border_states",
    "count",
    "count_table",
    "dry_run_table",
    "estimate",
    "recurrence",
]

Point = Literal["free", "empty", "black", "white", "off"]
Format = Literal["plain", "csv", "sgf", "sensei", "gnugo", "leela", "katago", "sgfmill"]

# The points in an array.
FREE: int = lib.BOARDCOUNT_GO_FREE
EMPTY: int = lib.BOARDCOUNT_GO_EMPTY
BLACK: int = lib.BOARDCOUNT_GO_BLACK
WHITE: int = lib.BOARDCOUNT_GO_WHITE
OFF: int = lib.BOARDCOUNT_GO_OFF

_POINT_CODES = constants("BOARDCOUNT_GO_")
_POINTS: dict[int, Point] = names("BOARDCOUNT_GO_")


@dataclasses.dataclass(frozen=True)
class Totals:
    """The positions of a board."""

    legal: int
    """Those in which every group has a liberty."""
    illegal: int
    """The others."""
    fraction: Decimal
    """The legal share, which on a long board is too small for a float."""

    def __repr__(self) -> str:
        # An int refuses to print more than 4300 digits.
        return f"Totals(legal={Decimal(self.legal)}, illegal={Decimal(self.illegal)}, fraction={self.fraction!r})"


@dataclasses.dataclass(frozen=True)
class Recurrence:
    """The shortest linear recurrence for the numbers L(n) of legal positions of the open boards of one width."""

    coefficients: list[int] = dataclasses.field(repr=False)
    """The factors of L(n-1), L(n-2), ... in L(n)."""
    order: int
    """Their number."""
    growth: Decimal
    """The limit of L(n) / L(n-1), cut off and not rounded."""
    growth_per_point: Decimal
    """The root of `growth` whose degree is the width."""


class Forecast(NamedTuple):
    """What a count would take."""

    memory: int
    """In bytes."""
    seconds: float
    """Roughly."""


class DryRun(NamedTuple):
    """What a count would take, whether or not it fits the memory budget."""

    memory: int
    """In bytes, up to 2**64 - 1. If the count does not fit, this is the least budget that keeps all threads busy."""
    seconds: float
    """Roughly, with that memory."""
    fits: bool


class Group(NamedTuple):
    """Connected stones of one colour."""

    colour: Point
    stones: list[tuple[int, int]]
    """Each as `(x, y)`, row by row."""
    names: list[str]
    """The same stones in Go coordinates, such as "Q16"."""


class Stones:
    """The legal positions by their number of stones. It draws itself in a notebook."""

    def __init__(self, handle: CData) -> None:
        self._handle = handle
        numbers = range(lib.boardcount_go_stones_length(handle))
        self.counts = [integer(lib.boardcount_go_stones_get(handle, number)) for number in numbers]
        """The positions with 0, 1, 2, ... stones."""

    def svg(self) -> str:
        """A bar chart."""
        return read_text(lib.boardcount_go_stones_svg, self._handle)

    _repr_svg_ = svg


class Occupancy:
    """Each point's probabilities over all legal positions. It draws itself in a notebook."""

    def __init__(self, handle: CData, width: int, height: int) -> None:
        self._handle = handle
        values = keeping(lib.boardcount_go_occupancy_probabilities(handle), handle)
        self.probabilities: Grid[tuple[float, float, float]] = Grid(values, (height, width, 3))
        """At `[y][x]`, the chances of empty, black and white."""

    def svg(self) -> str:
        """A heat map for each of the three."""
        return read_text(lib.boardcount_go_occupancy_svg, self._handle)

    _repr_svg_ = svg


class Board(BoardHandle):
    """A set of positions: a grid whose points `board[x, y]` are free or fixed. It draws itself in a notebook."""

    _KIND = "go_board"

    def __init__(self, width: int, height: int | None = None) -> None:
        super().__init__(make(self._KIND, lib.boardcount_go_board_new, width, width if height is None else height))

    @classmethod
    def parse(
        cls, diagram: str | bytes, *, format: Format | None = None, game: int | None = None, move: int | None = None
    ) -> Board:
        """Reads a diagram, with a line for each row: `?` free, `.` empty, `X` black, `O` white, `#` off the board.

        It also reads SGF, the diagrams of Sensei's Library and the boards that Go programs print. Their marks tell
        them apart, unless `format` names one. `game` chooses among several games or diagrams, from 1. `move` is the
        last move to play, or 0 for none. Give the bytes of an SGF file, since it may be in any encoding.
        """
        if game == 0:
            raise InvalidArgumentError("game counts from 1")
        text = diagram if isinstance(diagram, bytes) else encode(diagram, "the diagram")
        name = encode_optional(format, "the format")
        settings = options(
            "go_read_options",
            format=name,
            game=game or 0,
            has_move_number=move is not None,
            move_number=move or 0,
        )
        return cls._adopt(
            make(cls._KIND, lib.boardcount_go_board_read, ffi.from_buffer("uint8_t[]", text), len(text), settings)
        )

    @classmethod
    def from_array(cls, points: ArrayLike) -> Board:
        """Makes a board from integers `points[y, x]`: `FREE`, `EMPTY`, `BLACK`, `WHITE` or `OFF`. It needs NumPy.

        `numpy.asarray(board)` gives such an array back.
        """
        grid = integers(points, 2, "the points")
        board = cls(grid.shape[1], grid.shape[0])
        call(lib.boardcount_go_board_set_points, board._handle, codes(grid, OFF, "the point"), grid.size)
        return board

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Array:
        with self._lock:
            return board_array(lib.boardcount_go_board_points, self._handle, (self.height, self.width), dtype, copy)

    @property
    def width(self) -> int:
        """The number of columns."""
        with self._lock:
            return int(lib.boardcount_go_board_width(self._handle))

    @property
    def height(self) -> int:
        """The number of rows."""
        with self._lock:
            return int(lib.boardcount_go_board_height(self._handle))

    def __getitem__(self, place: tuple[int, int]) -> Point:
        with self._lock:
            return _POINTS[read("uint8_t", lib.boardcount_go_board_get, self._handle, *place)]

    def __setitem__(self, place: tuple[int, int], point: Point) -> None:
        with self._lock:
            call(lib.boardcount_go_board_set, self._handle, *place, choose(point, _POINT_CODES, "the point"))

    def is_legal(self) -> bool:
        """Whether every group has a liberty. With free points: whether some position of the board is legal."""
        with self._lock:
            return bool(read("bool", lib.boardcount_go_board_is_legal, self._handle))

    def dead_groups(self) -> list[Group]:
        """The groups that have no liberty, in the order of their first stones."""
        board = self.copy()
        width, points = board.width, board.width * board.height
        numbers = ffi.new("uint32_t[]", points)
        call(lib.boardcount_go_board_dead_groups, board._handle, numbers, points, ffi.NULL)
        stones_by_number: dict[int, list[tuple[int, int]]] = {}
        for index, number in enumerate(ffi.unpack(numbers, points)):
            if number:
                stones_by_number.setdefault(number, []).append((index % width, index // width))
        return [
            Group(board[stones[0]], stones, [board.point_name(*stone) for stone in stones])
            for stones in stones_by_number.values()
        ]

    def point_name(self, x: int, y: int) -> str:
        """The Go coordinates of a point, such as "Q16"."""
        with self._lock:
            return read_string(lib.boardcount_go_board_point_name, self._handle, x, y)

    def count(
        self, *, verify: bool = False, checkpoint: str | os.PathLike[str] | None = None, **control: Unpack[Control]
    ) -> int:
        """The number of legal positions.

        `verify` confirms it by another sweep. `checkpoint` is a folder to save the state in, and to resume from.
        """
        totals = _count(self._snapshot(), verify, checkpoint, control)
        return integer(lib.boardcount_go_totals_legal(totals))

    def totals(
        self, *, verify: bool = False, checkpoint: str | os.PathLike[str] | None = None, **control: Unpack[Control]
    ) -> Totals:
        """As `count`, with the illegal positions and the legal share."""
        totals = _count(self._snapshot(), verify, checkpoint, control)
        legal, illegal = lib.boardcount_go_totals_legal(totals), lib.boardcount_go_totals_illegal(totals)
        return Totals(integer(legal), integer(illegal), Decimal(string(lib.boardcount_go_totals_fraction(totals))))

    def forecast(self, *, verify: bool = False, **control: Unpack[Control]) -> Forecast:
        """What `count` would take. It raises `OutOfMemoryError` if the count would."""
        memory, seconds = ffi.new("uint64_t *"), ffi.new("double *")
        settings = options("go_count_options", verify=verify)
        call(lib.boardcount_go_forecast, self._snapshot(), settings, c_control(control), memory, seconds)
        return Forecast(memory[0], seconds[0])

    def dry_run(self, *, verify: bool = False, **control: Unpack[Control]) -> DryRun:
        """As `forecast`, but also for a count that does not fit the memory budget."""
        return _dry_run(lib.boardcount_go_dry_run, [self._snapshot()], verify, control)

    def stones(self, **control: Unpack[Control]) -> Stones:
        """Counts the legal positions by their number of stones. It takes a few hundred times as long as `count`."""
        return Stones(make("go_stones", lib.boardcount_go_stones_new, self._snapshot(), c_control(control)))

    def stones_by_colour(self, **control: Unpack[Control]) -> dict[tuple[int, int], int]:
        """The legal positions by their numbers of stones as `(black, white)`. Counts that are 0 are left out."""
        table = make("go_colours", lib.boardcount_go_colours_new, self._snapshot(), c_control(control))
        black, white, counts = ffi.new("uint32_t *"), ffi.new("uint32_t *"), {}
        for index in range(lib.boardcount_go_colours_length(table)):
            count = lib.boardcount_go_colours_get(table, index, black, white)
            counts[black[0], white[0]] = integer(count)
        return counts

    def occupancy(self, **control: Unpack[Control]) -> Occupancy:
        """Finds each point's probabilities, as ratios of exact counts."""
        handle = make("go_occupancy", lib.boardcount_go_occupancy_new, self._snapshot(), c_control(control))
        return Occupancy(handle, self.width, self.height)

    def samples(self, seed: int = 0, **control: Unpack[Control]) -> Iterator[Board]:
        """Legal positions without end, each exactly as likely as any other. The same seed gives the same ones."""
        sampler, settings = (
            make("go_sampler", lib.boardcount_go_sampler_new, self._snapshot(), seed),
            c_control(control),
        )

        def draw() -> Iterator[Board]:
            while True:
                yield self._adopt(make(self._KIND, lib.boardcount_go_sampler_draw, sampler, settings))

        return draw()

    def sample_array(self, count: int, seed: int = 0, **control: Unpack[Control]) -> Array:
        """The first `count` of `samples`, as the uint8 `points[sample, y, x]` of `from_array`. It needs NumPy."""
        if count < 0:
            raise InvalidArgumentError(f"count is {count}, but must not be negative")
        sampler = make("go_sampler", lib.boardcount_go_sampler_new, self._snapshot(), seed)
        points = output(None, (count, self.height, self.width), "uint8", "the points")
        buffer, area, settings = ffi.from_buffer("uint8_t[]", points), self.height * self.width, c_control(control)
        for index in range(count):
            sample = make(self._KIND, lib.boardcount_go_sampler_draw, sampler, settings)
            call(lib.boardcount_go_board_points, sample, buffer + index * area, area, ffi.NULL)
        return points

    def sgf(self) -> str:
        """The board as an SGF game, which reads back as the same board."""
        with self._lock:
            return read_text(lib.boardcount_go_board_sgf, self._handle)

    def svg(self) -> str:
        """The board as an SVG picture."""
        with self._lock:
            return read_text(lib.boardcount_go_board_svg, self._handle)

    _repr_svg_ = svg

    def __str__(self) -> str:
        with self._lock:
            return read_text(lib.boardcount_go_board_diagram, self._handle)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Board.parse, (str(self),)


def count(
    width: int,
    height: int | None = None,
    *,
    verify: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    **control: Unpack[Control],
) -> int:
    """The number of legal positions of an empty board, as `Board.count` finds it."""
    return Board(width, height).count(verify=verify, checkpoint=checkpoint, **control)


def count_table(
    widths: int | range, heights: int | range, *, verify: bool = False, **control: Unpack[Control]
) -> dict[tuple[int, int], int]:
    """The numbers of legal positions of empty boards, by `(width, height)`. One sweep gives all lengths of a width.

    >>> count_table(2, range(1, 4))
    {(2, 1): 5, (2, 2): 57, (2, 3): 489}
    """
    ends = [*_ends(widths, "widths"), *_ends(heights, "heights")]
    settings = options("go_count_options", verify=verify)
    table = make("go_table", lib.boardcount_go_table_new, *ends, settings, c_control(control))
    sizes = itertools.product(range(ends[0], ends[1] + 1), range(ends[2], ends[3] + 1))
    return {size: integer(lib.boardcount_go_table_get(table, index)) for index, size in enumerate(sizes)}


def dry_run_table(
    widths: int | range, heights: int | range, *, verify: bool = False, **control: Unpack[Control]
) -> DryRun:
    """What `count_table` would take, whether or not it fits the memory budget."""
    ends = [*_ends(widths, "widths"), *_ends(heights, "heights")]
    return _dry_run(lib.boardcount_go_table_dry_run, ends, verify, control)


def recurrence(width: int, *, digits: int = 30, **control: Unpack[Control]) -> Recurrence:
    """The recurrence of the boards that have `width`, with its growth constant to so many `digits` after the point.

    >>> recurrence(1).coefficients
    [3, -1, 1]
    """
    found = make("go_recurrence", lib.boardcount_go_recurrence_new, width, digits, c_control(control))
    order = lib.boardcount_go_recurrence_order(found)
    texts = (string(lib.boardcount_go_recurrence_coefficient(found, index)) for index in range(order))
    return Recurrence(
        # An int refuses to read more than 4300 digits.
        [int(Decimal(text)) for text in texts],
        order,
        Decimal(string(lib.boardcount_go_recurrence_growth(found))),
        Decimal(string(lib.boardcount_go_recurrence_growth_per_point(found))),
    )


def estimate(width: int, height: int | None = None) -> Decimal:
    """An estimate, not a count, of the legal positions of an empty board of any size."""
    mantissa, exponent = ffi.new("double *"), ffi.new("int64_t *")
    call(lib.boardcount_go_estimate, width, width if height is None else height, mantissa, exponent)
    return Decimal(f"{mantissa[0]!r}e{exponent[0]}")


def border_states(width: int, height: int | None = None, **control: Unpack[Control]) -> int:
    """The "max number of border states" that Farneback's program prints. It takes much longer than the count."""
    height = width if height is None else height
    return int(read("uint64_t", lib.boardcount_go_border_states, width, height, c_control(control)))


def _count(board: CData, verify: bool, checkpoint: str | os.PathLike[str] | None, control: Control) -> CData:
    folder = encode_path(checkpoint, "checkpoint")
    settings = options("go_count_options", verify=verify, checkpoint=folder)
    return make("go_totals", lib.boardcount_go_count, board, settings, c_control(control))


def _dry_run(function: CData, subject: Sequence[object], verify: bool, control: Control) -> DryRun:
    memory, seconds, fits = ffi.new("uint64_t *"), ffi.new("double *"), ffi.new("bool *")
    call(function, *subject, options("go_count_options", verify=verify), c_control(control), memory, seconds, fits)
    return DryRun(memory[0], seconds[0], bool(fits[0]))


def _ends(sides: int | range, name: str) -> tuple[int, int]:
    """The first and the last of `sides`."""
    if not isinstance(sides, range | SupportsIndex):
        raise TypeError(f"{name} must be a number or a range, not {type(sides).__name__}")
    if not isinstance(sides, range):
        return sides, sides
    if not sides or sides.step != 1 or sides.start < 1:
        raise InvalidArgumentError(f"{name} is {sides}, but it must go up from at least 1, in steps of 1")
    return sides[0], sides[-1]
