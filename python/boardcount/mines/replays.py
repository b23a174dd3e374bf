"""Recorded games, and their reviews."""

from __future__ import annotations

import dataclasses
import math
from typing import TYPE_CHECKING, Literal

from .._calls import encode, make, names, positive, read_array, read_text
from .._native import CData, lib
from ..control import Control, c_control
from .board import STATES, Board, Place, State, place_of, private_copy
from .solution import lent_strings

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .board import Position

Verdict = Literal["first", "safe", "forced", "early", "needless", "blunder"]
"""What kind of move a click was. The header explains each BOARDCOUNT_MINES_VERDICT of the same name."""

_VERDICTS: dict[int, Verdict] = names("BOARDCOUNT_MINES_VERDICT_")


@dataclasses.dataclass(frozen=True)
class Click:
    """One click of a review."""

    cell: Place
    """The cell that was clicked. For a chord it is the number."""
    is_chord: bool
    seconds: float
    """Its time after the first click."""
    risk: float
    """The chance that it would hit a mine. Flags count as covered cells."""
    verdict: Verdict
    better: Place | None
    """A better cell to open."""
    better_risk: float | None


@dataclasses.dataclass(frozen=True)
class Review:
    """The clicks of a game, and its luck. It prints as a table of the guesses and a summary."""

    state: State
    bbbv: int
    """The 3BV: the fewest left clicks that clear the board."""
    luck: float
    """The chance of surviving all clicks after the first."""
    clicks: list[Click]
    _text: str = dataclasses.field(repr=False)

    def __str__(self) -> str:
        return self._text


class Replay:
    """A layout and its moves, from the bytes or the text of a file.

    That is a replay (AVF, RMV, MVF or EVF), an MBF board, a game ID of Simon Tatham's Mines, or a grid that shows every
    mine. A click is a left click or a chord that opened something, or hit a mine. Clicks count from 1.

    >>> print(Replay("3x3:0,2,ua00").position())
    3x3x2
    HHH
    121
    000
    """

    def __init__(self, data: bytes | str) -> None:
        data = encode(data, "the text") if isinstance(data, str) else bytes(memoryview(data))
        self._handle = make("mines_replay", lib.boardcount_mines_replay_read, data, len(data))

    @property
    def layout(self) -> Board:
        """Each cell as "mine" or its number."""
        return Board._adopt(make(Board._KIND, lib.boardcount_mines_replay_layout, self._handle))

    @property
    def clicks(self) -> int:
        """How many clicks it has."""
        return int(lib.boardcount_mines_replay_clicks(self._handle))

    @property
    def first_click(self) -> Place | None:
        """Where the first click was, if the file tells."""
        return place_of(lib.boardcount_mines_replay_first_click(self._handle)) if self.clicks else None

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt what is computed from it."""
        return lent_strings(lib.boardcount_mines_replay_warning, self._handle)

    def position(self, click: int | None = None) -> Board:
        """What the player saw just before `click`. By default it is the last: before a losing click, or after all."""
        arguments = self._handle, positive(click, "click")
        return Board._adopt(make(Board._KIND, lib.boardcount_mines_replay_position, *arguments))

    def review(self, *, advice: bool = False, **control: Unpack[Control]) -> Review:
        """Reviews every click. With `advice`, a forced guess is compared with the advice, not the safest cell."""
        review = make("mines_review", lib.boardcount_mines_replay_review, self._handle, advice, c_control(control))
        clicks, count = read_array("boardcount_mines_click", self.clicks, lib.boardcount_mines_review_clicks, review)
        return Review(
            state=STATES[lib.boardcount_mines_review_state(review)],
            bbbv=lib.boardcount_mines_review_bbbv(review),
            luck=lib.boardcount_mines_review_luck(review),
            clicks=[_click(clicks[index]) for index in range(count)],
            _text=read_text(lib.boardcount_mines_review_text, review).rstrip("\n"),
        )

    def __repr__(self) -> str:
        layout = self.layout
        return f"<Replay of {self.clicks} clicks on {layout.width}x{layout.height}x{layout.mines}>"


def layout_copy(layout: Position) -> CData:
    """As `private_copy`, for a board that shows every mine."""
    return Replay(layout).layout._handle if isinstance(layout, str) else private_copy(layout, None, False)


def _click(click: CData) -> Click:
    has_better = not math.isnan(click.better_risk)
    return Click(
        cell=place_of(click.cell),
        is_chord=bool(click.is_chord),
        seconds=click.seconds,
        risk=click.risk,
        verdict=_VERDICTS[click.verdict],
        better=place_of(click.better) if has_better else None,
        better_risk=click.better_risk if has_better else None,
    )
