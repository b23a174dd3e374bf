"""Kinds of draughts: rules, a board and a notation."""

from __future__ import annotations

import functools
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex, TypedDict, cast

from .._calls import call, choose, constants, encode, make, read, read_array, read_string
from .._native import CData, ffi, lib
from ..control import c_control
from .moves import MoveCache

if TYPE_CHECKING:
    from typing_extensions import Unpack

Size = int | tuple[int, int] | str
Colouring = Literal["standard", "opposite"]

SIDES = {"white": lib.BOARDCOUNT_DRAUGHTS_WHITE, "black": lib.BOARDCOUNT_DRAUGHTS_BLACK}

_TRAITS = constants("BOARDCOUNT_DRAUGHTS_TRAIT_")
_CHOICES = {
    "first_mover": SIDES,
    "draw_endings": constants("BOARDCOUNT_DRAUGHTS_ENDINGS_"),
    **{
        trait: constants(f"BOARDCOUNT_DRAUGHTS_{trait.upper()}_")
        for trait in ("start", "naming", "lines", "kings", "priority", "removal", "crowning", "goal")
    },
}
_NUMBERS = ("width", "height", "draw_repetitions", "draw_idle_plies")


class Traits(TypedDict, total=False):
    """All that makes a variant. The header explains each BOARDCOUNT_DRAUGHTS_TRAIT of the same name."""

    width: int
    height: int
    corner_is_played: bool
    first_mover: Literal["white", "black"]
    start: Literal["leave_two_rows", "leave_four_rows", "second_row", "back_row"]
    naming: Literal[
        "numbers_bottom_left",
        "numbers_bottom_right",
        "numbers_top_left",
        "numbers_top_right",
        "letters_bottom_left",
        "letters_bottom_right",
        "letters_top_left",
        "letters_top_right",
    ]
    lines: Literal["diagonal", "frisian", "orthogonal"]
    men_capture_backwards: bool
    men_capture_kings: bool
    kings: Literal["short", "flying", "killer", "halting"]
    priority: Literal["free", "most_pieces", "most_pieces_then_kings", "italian", "frisian", "king_first"]
    removal: Literal["after_move", "at_once", "at_once_with_reversal"]
    crowning: Literal["at_end", "at_once", "ends_move"]
    king_move_limit: bool
    goal: Literal["last_move", "no_move", "first_king"]
    draw_repetitions: int
    draw_idle_plies: int
    man_move_is_progress: bool
    draw_endings: Literal["none", "international", "russian", "frisian", "turkish", "pool", "spanish"]


class Layout(NamedTuple):
    """A numbering of the squares as bits, in which each direction is one constant shift."""

    bits: dict[int, int]
    """The bit of each square."""
    rotation: int
    """How far the board is turned clockwise, in degrees."""


class Variant:
    """A named variant, or a PDN GameType such as "21", with any traits changed. It is immutable.

    >>> Variant("russian", size="10x8", kings="short").traits["width"]
    10
    """

    def __init__(
        self,
        name: str = "international",
        *,
        size: Size | None = None,
        colouring: Colouring = "standard",
        **traits: Unpack[Traits],
    ) -> None:
        self._handle = make("draughts_variant", lib.boardcount_draughts_variant_new, encode(name, "the variant"))
        self._moves = MoveCache(self)
        if size is not None:
            traits["width"], traits["height"] = _read_size(size)
        if choose(colouring, {"standard": False, "opposite": True}, "colouring"):
            traits["corner_is_played"] = not self._get("corner_is_played")
        for trait, value in cast(dict[str, Any], traits).items():
            if trait not in _TRAITS:
                raise TypeError(f"unexpected keyword argument {trait!r}")
            number = choose(value, _CHOICES[trait], trait) if trait in _CHOICES else value
            call(lib.boardcount_draughts_variant_set, self._handle, _TRAITS[trait], number)

    def _get(self, trait: str) -> object:
        number = read("uint32_t", lib.boardcount_draughts_variant_get, self._handle, _TRAITS[trait])
        if trait in _CHOICES:
            return next(word for word, choice in _CHOICES[trait].items() if choice == number)
        return number if trait in _NUMBERS else bool(number)

    @property
    def name(self) -> str:
        """The name of the variant that this one was made from."""
        return read_string(lib.boardcount_draughts_variant_name, self._handle)

    @property
    def traits(self) -> Traits:
        """The value of every trait."""
        return cast(Traits, dict(self._traits))

    @functools.cached_property
    def _traits(self) -> tuple[tuple[str, object], ...]:
        return tuple((trait, self._get(trait)) for trait in _TRAITS)

    @functools.cached_property
    def _start(self) -> CData:
        start = make("draughts_board", lib.boardcount_draughts_board_new, self._handle, ffi.NULL)
        # Every board is a copy of this one, and so can be interrupted while it lists captures without end.
        call(lib.boardcount_draughts_board_set_control, start, c_control({}))
        return start

    def layout(self, ghosts: int = 1, rotation: int | None = None) -> Layout:
        """Bits for a bitboard of your own with so many ghost columns: by default in the narrowest rotation."""
        asked, used = lib.BOARDCOUNT_DRAUGHTS_NARROWEST_ROTATION if rotation is None else rotation, ffi.new("int32_t *")

        def fill(*buffer: object) -> object:
            return lib.boardcount_draughts_variant_layout(self._handle, ghosts, asked, *buffer, used)

        return Layout(dict(enumerate(ffi.unpack(*read_array("uint32_t", 64, fill)), 1)), used[0])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Variant):
            return NotImplemented
        return (self.name, self._traits) == (other.name, other._traits)

    def __hash__(self) -> int:
        return hash(self._traits)

    def __reduce__(self) -> tuple[object, ...]:
        return functools.partial(Variant, self.name, **self.traits), ()

    def __repr__(self) -> str:
        usual = Variant(self.name)._traits
        changes = "".join(f", {trait}={value!r}" for trait, value in self._traits if (trait, value) not in usual)
        return f"Variant({self.name!r}{changes})"


def variants() -> list[str]:
    """The names of the variants."""
    indices = range(lib.boardcount_draughts_catalogue_length())
    return [read_string(lib.boardcount_draughts_catalogue_name, index) for index in indices]


def _read_size(size: Size) -> tuple[int, int]:
    if isinstance(size, str):
        sides = ffi.new("uint32_t[2]")
        call(lib.boardcount_parse_size, encode(size, "size"), sides, sides + 1)
        return sides[0], sides[1]
    return (size, size) if isinstance(size, SupportsIndex) else size


@functools.lru_cache(maxsize=16)
def resolve(variant: Variant | str, size: Size | None = None, colouring: Colouring = "standard") -> Variant:
    """The variant that a function's arguments name. Boards of one variant then share its moves."""
    if isinstance(variant, str):
        return Variant(variant, size=size, colouring=colouring)
    if size is None and colouring == "standard":
        return variant
    return Variant(variant.name, size=size, colouring=colouring, **variant.traits)


def tagged_variant(handle: CData) -> Variant:
    """The variant of a handle whose rules are those of its name, as a game's tags give them."""
    name = read_string(lib.boardcount_draughts_variant_name, handle)
    _, comma, fields = read_string(lib.boardcount_draughts_variant_game_type, handle).partition(",")
    return resolve(name + comma + fields)
