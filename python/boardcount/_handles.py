"""Keeps Python threads and callbacks to the C API's rule that a mutable handle is not shared."""

import contextlib
import threading
from collections.abc import Iterator
from typing import ClassVar, NoReturn, TypeVar

from ._calls import make
from ._native import CData, lib

H = TypeVar("H", bound="LockedHandle")


class LockedHandle:
    """A handle that can be copied. Short calls hold its lock; long ones work on a snapshot, so that it stays usable."""

    _KIND: ClassVar[str]

    def __init__(self, handle: CData) -> None:
        self._handle = handle
        self._lock = threading.RLock()

    @classmethod
    def _adopt(cls: type[H], handle: CData) -> H:
        owner = cls.__new__(cls)
        LockedHandle.__init__(owner, handle)
        return owner

    @classmethod
    def _clone(cls, handle: CData) -> CData:
        return make(cls._KIND, getattr(lib, f"boardcount_{cls._KIND}_clone"), handle)

    def _snapshot(self) -> CData:
        with self._lock:
            return self._clone(self._handle)

    def copy(self: H) -> H:
        """An independent copy."""
        return self._adopt(self._snapshot())

    def __copy__(self: H) -> H:
        return self.copy()

    def __deepcopy__(self: H, memo: object) -> H:
        return self.copy()


class BoardHandle(LockedHandle):
    """A board of any game. Boards compare by their contents. Those can change, so a board has no hash."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BoardHandle) or other._KIND != self._KIND:
            return NotImplemented
        # Holding both locks could deadlock with a comparison the other way round.
        theirs = other._snapshot()
        with self._lock:
            return bool(getattr(lib, f"boardcount_{self._KIND}_equals")(self._handle, theirs))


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
