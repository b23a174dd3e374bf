"""Many games at once, for machine learning."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING, NamedTuple

from .._arrays import integers, numpy, output
from .._calls import call, make, options, positive, read
from .._handles import Uncopyable
from .._native import CData, ffi, lib
from ..control import Control, c_control
from ..errors import InvalidArgumentError
from .board import Board
from .moves import MOVE, Move
from .variant import Colouring, Size, Variant

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._arrays import Array, ArrayLike


class Playouts(NamedTuple):
    """The results of random games."""

    white_wins: int
    draws: int
    black_wins: int
    plies: int
    """Those of all games together."""


def playouts(
    board: Board, games: int, *, seed: int = 0, max_plies: int | None = None, **control: Unpack[Control]
) -> Playouts:
    """Plays so many `games` on from `board`, under all its rules. Every legal move is as likely as any other.

    The same `seed` gives the same results on any number of threads. A game that reaches `max_plies`, by default and at
    most 65535, is a draw.

    >>> results = playouts(Board("english"), 1000, seed=1)
    >>> results.white_wins + results.draws + results.black_wins
    1000
    """
    arguments = board._snapshot(), games, _play_options(seed, max_plies), c_control(control)
    found = read("boardcount_draughts_playouts", lib.boardcount_draughts_board_playouts, *arguments)
    return Playouts(found.white_wins, found.draws, found.black_wins, found.plies)


class Step(NamedTuple):
    """What a step did to each game."""

    rewards: Array
    """float32, for the side that moved: 1 if it has won, -1 if it has lost, and else 0."""
    ends: Array
    """bool: whether the game ended, and so is back at its start."""


class Batch(Uncopyable):
    """So many `games`, which each make one whole move in a step. One that ends starts again at once. It needs NumPy.

    On a board of S played squares there are (S + 1) * S actions. That of a move is `start * S + end - 1`. If several
    captures share a start and an end, the first keeps that action, and the others get the lowest actions that are
    free, from 0. The order is by start, end, `captured` and `crowns`.

    `seed` is that of `random_actions`. A game that reaches `max_plies`, by default and at most 65535, is a draw.

    >>> games = Batch(2, variant="english")
    >>> print(games.move(0, 11 * 32 + 15 - 1))
    11-15
    >>> games.step(games.legal_mask().argmax(axis=1)).ends
    array([False, False])
    """

    def __init__(
        self,
        games: int,
        variant: Variant | str = "international",
        fen: str | None = None,
        *,
        size: Size | None = None,
        colouring: Colouring = "standard",
        seed: int = 0,
        max_plies: int | None = None,
        **control: Unpack[Control],
    ) -> None:
        numpy()
        if isinstance(variant, Board):
            raise TypeError("to start from a board, give variant=board.variant and fen=board.fen")
        self._start, self._lock = Board(variant, fen, size=size, colouring=colouring), threading.RLock()
        arguments = self._start._handle, games, _play_options(seed, max_plies), c_control(control)
        self._handle = make("draughts_batch", lib.boardcount_draughts_batch_new, *arguments)
        self._games = int(lib.boardcount_draughts_batch_games(self._handle))
        self._mask_shape = self._games, int(lib.boardcount_draughts_batch_actions(self._handle))
        height, width = self.variant.traits["height"], self.variant.traits["width"]
        self._planes_shape = self._games, lib.BOARDCOUNT_DRAUGHTS_PLANES, height, width

    def __len__(self) -> int:
        return self._games

    @property
    def variant(self) -> Variant:
        """The rules and the board's size."""
        return self._start.variant

    @property
    def action_count(self) -> int:
        """The number of actions, legal or not."""
        return self._mask_shape[1]

    def planes(self, out: Array | None = None) -> Array:
        """0 or 1 as uint8, by game, plane, row and column, from White's top left. It fills `out`, or a new array.

        The planes are white men, black men, white kings, black kings, and one that is all 1 if Black is to move.
        """
        out = output(out, self._planes_shape, "uint8", "out")
        with self._lock:
            call(lib.boardcount_draughts_batch_observe, self._handle, _observation(out, None))
        return out

    def legal_mask(self, out: Array | None = None) -> Array:
        """By game and action, whether that is legal, as bool. It fills `out`, or a new array."""
        out = output(out, self._mask_shape, "bool", "out")
        with self._lock:
            call(lib.boardcount_draughts_batch_observe, self._handle, _observation(None, out))
        return out

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game. An illegal one raises `IllegalError`, and no game is then changed."""
        np = numpy()
        chosen = ffi.from_buffer("int64_t[]", np.ascontiguousarray(integers(actions, 1, "the actions"), np.int64))
        step = Step(np.empty(len(chosen), np.float32), np.empty(len(chosen), np.bool_))
        rewards, ends = ffi.from_buffer("float[]", step.rewards), ffi.from_buffer("bool[]", step.ends)
        with self._lock:
            call(lib.boardcount_draughts_batch_step, self._handle, chosen, len(chosen), rewards, ends, ffi.NULL)
        return step

    def random_actions(self) -> Array:
        """For each game one of its legal actions, each as likely as any other."""
        actions = output(None, (self._games,), "int64", "the actions")
        buffer = ffi.from_buffer("int64_t[]", actions)
        with self._lock:
            call(lib.boardcount_draughts_batch_random_actions, self._handle, buffer, self._games, ffi.NULL)
        return actions

    def reset(self) -> None:
        """Takes every game back to the start."""
        with self._lock:
            call(lib.boardcount_draughts_batch_reset, self._handle)

    def board(self, game: int) -> Board:
        """The position of one game, with its counters but without its history."""
        index = self._index(game)
        with self._lock:
            return self._start._sibling(make(Board._KIND, lib.boardcount_draughts_batch_board, self._handle, index))

    def move(self, game: int, action: int) -> Move:
        """The move of an `action` that is legal in one game."""
        with self._lock:
            found = read(MOVE, lib.boardcount_draughts_batch_move, self._handle, self._index(game), action)
            return self.board(game)._legal_move(ffi.addressof(found))

    def action(self, game: int, move: Move | str) -> int:
        """The action of a `move` that is legal in one game, which may be text such as "32-28"."""
        with self._lock:
            played = move if isinstance(move, Move) else self.board(game).parse_move(move)
            index = self._index(game)
            return int(read("int64_t", lib.boardcount_draughts_batch_action, self._handle, index, played._struct))

    def _index(self, game: int) -> int:
        """As in an array, a negative number counts from the end."""
        if game < -self._games:
            raise InvalidArgumentError(f"there is no game {game}: the batch has {self._games}")
        return game + self._games if game < 0 else game

    def __repr__(self) -> str:
        return f"<Batch of {self._games} games of {self.variant!r}>"


def _play_options(seed: int, max_plies: int | None) -> CData:
    return options("draughts_play_options", seed=seed, max_plies=positive(max_plies, "max_plies"))


def _observation(planes: Array | None, legal_mask: Array | None) -> CData:
    """It does not keep the arrays alive."""
    observation = ffi.new("boardcount_draughts_observation *")
    if planes is not None:
        observation.planes, observation.planes_capacity = ffi.from_buffer("uint8_t[]", planes), planes.size
    if legal_mask is not None:
        observation.legal_mask = ffi.from_buffer("uint8_t[]", legal_mask)
        observation.legal_mask_capacity = legal_mask.size
    return observation
