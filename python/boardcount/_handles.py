"""Keeps Python threads and callbacks to the C API's rule that a mutable handle is not shared."""

import contextlib
import threading
from collections.abc import Iterator
from typing import ClassVar, NoReturn, TypeVar

from ._calls import make
from ._native import CData, lib

B = TypeVar("B", bound="BoardHandle")


class BoardHandle:
    """A board of any game. Short calls hold its lock; long ones work on a snapshot, so that it stays usable.

    Boards compare by their contents. Those can change, so a board has no hash.
    """

    _KIND: ClassVar[str]

    def __init__(self, handle: CData) -> None:
        self._handle = handle
        self._lock = threading.RLock()

    @classmethod
    def _adopt(cls: type[B], handle: CData) -> B:
        board = cls.__new__(cls)
        BoardHandle.__init__(board, handle)
        return board

    @classmethod
    def _clone(cls, handle: CData) -> CData:
        return make(cls._KIND, getattr(lib, f"boardcount_{cls._KIND}_clone"), handle)

    def _snapshot(self) -> CData:
        with self._lock:
            return self._clone(self._handle)

    def copy(self: B) -> B:
        """An independent copy."""
        return self._adopt(self._snapshot())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BoardHandle) or other._KIND != self._KIND:
            return NotImplemented
        # Holding both locks could deadlock with a comparison the other way round.
        theirs = other._snapshot()
        with self._lock:
            return bool(getattr(lib, f"boardcount_{self._KIND}_equals")(self._handle, theirs))

    def __copy__(self: B) -> B:
        return self.copy()

    def __deepcopy__(self: B, memo: object) -> B:
        return self.copy()


class Uncopyable:
    """An object whose state changes inside the library. Python's own shallow copy would silently share that state."""

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"{type(self).__name__} objects cannot be copied or pickled")


class Exclusive:
    """Lends a handle to one call at a time. Other threads wait; a callback of that call is refused."""

    def __init__(self, handle: CData) -> None:
        self._handle = handle
        self._lock = threading.RLock()
        self._is_lent = False

    @contextlib.contextmanager
    def lend(self) -> Iterator[CData]:
        """The handle, for the length of a `with` block."""
        with self._lock:
            if self._is_lent:
                raise RuntimeError("a callback cannot use the object whose call is running")
            try:
                self._is_lent = True
                yield self._handle
            finally:
                self._is_lent = False
