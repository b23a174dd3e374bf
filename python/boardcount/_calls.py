"""The crossing between Python and C: statuses, handles, buffers, text and callbacks.

cffi releases the GIL for every call.
"""

import functools
import os
import threading
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from . import _shutdown, errors
from ._native import CData, ffi, lib

T = TypeVar("T")
_NAMES = dir(lib)


class _BufferTooSmallError(errors.InternalError):
    """Never leaves `read_array`."""


_ERRORS: dict[int, type[errors.Error]] = {
    lib.BOARDCOUNT_INVALID_ARGUMENT: errors.InvalidArgumentError,
    lib.BOARDCOUNT_PARSE_ERROR: errors.ParseError,
    lib.BOARDCOUNT_ILLEGAL: errors.IllegalError,
    lib.BOARDCOUNT_UNSUPPORTED: errors.UnsupportedError,
    lib.BOARDCOUNT_BUFFER_TOO_SMALL: _BufferTooSmallError,
    lib.BOARDCOUNT_OUT_OF_MEMORY: errors.OutOfMemoryError,
    lib.BOARDCOUNT_OUT_OF_TIME: errors.OutOfTimeError,
    lib.BOARDCOUNT_CANCELLED: errors.CancelledError,
    lib.BOARDCOUNT_IO_ERROR: errors.FileError,
    lib.BOARDCOUNT_CORRUPT_FILE: errors.CorruptFileError,
    lib.BOARDCOUNT_FAILED: errors.FailedError,
}


class _Raised(threading.local):
    """What a callback raised, kept until the call that it stopped returns. Callbacks run on the calling thread."""

    error: BaseException | None = None


_raised = _Raised()


def callback(c_type: str) -> Callable[[Callable[..., int]], CData]:
    """Makes a function callable from C. If it raises, as it does on Ctrl-C, the job stops and `call` raises that."""

    def keep(_type: object, error: BaseException, traceback: Any) -> None:
        _raised.error = error.with_traceback(traceback)

    def wrap(function: Callable[..., int]) -> CData:
        def run(*arguments: CData) -> int:
            _shutdown.leave_if_exiting()
            return function(*arguments)

        return ffi.callback(f"boardcount_{c_type}", run, error=1, onerror=keep)

    return wrap


def failure(status: int) -> BaseException:
    """What a callback of this thread's latest call raised, or else the exception for the status of that call."""
    raised, _raised.error = _raised.error, None
    if raised is not None:
        return raised
    error = _ERRORS.get(status, errors.InternalError)(string(lib.boardcount_last_error()))
    offset = lib.boardcount_last_error_offset()
    error.line = lib.boardcount_last_error_line() or None
    error.offset = None if offset == lib.BOARDCOUNT_NO_OFFSET else offset
    return error


def call(function: CData, *arguments: object) -> None:
    """Calls a function that returns a status."""
    if _shutdown.exiting_thread is not None:
        _shutdown.leave_if_exiting()
    try:
        status = function(*arguments)
    except OverflowError as error:
        raise errors.InvalidArgumentError(f"a number is out of range: {error}") from None
    if status or _raised.error is not None:
        raise failure(status)


_shutdown.wait_at_exit_for(call)


@functools.cache
def _handle_type(kind: str) -> tuple[CData, CData]:
    return ffi.typeof(f"boardcount_{kind} **"), getattr(lib, f"boardcount_{kind}_free")


def make(kind: str, function: CData, *arguments: object) -> CData:
    """Calls a function whose last argument receives a `boardcount_KIND`, which is freed with the pointer returned."""
    c_type, free = _handle_type(kind)
    output = ffi.new(c_type)
    try:
        call(function, *arguments, output)
    finally:
        # A search succeeds even when a callback raises.
        handle = ffi.gc(output[0], free)
    return handle


def read(c_type: str, function: CData, *arguments: object) -> Any:
    """Calls a function whose last argument receives a number or a struct."""
    output = ffi.new(f"{c_type} *")
    call(function, *arguments, output)
    return output[0]


def read_array(c_type: str, capacity: int, function: CData, *arguments: object) -> tuple[CData, int]:
    """Calls a function that ends in (buffer, capacity, length), again if `capacity` is too small."""
    buffer, length = ffi.new(f"{c_type}[]", capacity), ffi.new("size_t *")
    try:
        call(function, *arguments, buffer, capacity, length)
    except _BufferTooSmallError:
        return read_array(c_type, length[0] + 1, function, *arguments)
    return buffer, length[0]


def read_string(function: CData, *arguments: object) -> str:
    """Calls a function that writes text to a buffer."""
    return string(read_array("char", 512, function, *arguments)[0])


def read_text(function: CData, *arguments: object) -> str:
    """Calls a function that makes a `boardcount_text`."""
    text = make("text", function, *arguments)
    return string(lib.boardcount_text_get(text))


def read_count(function: CData, *arguments: object) -> int:
    """Calls a function that makes a `boardcount_count`."""
    return integer(make("count", function, *arguments))


def integer(count: CData) -> int:
    """A count's value. It crosses as bytes, so the interpreter's limit on decimal digits does not apply."""
    buffer, length = read_array("uint8_t", 256, lib.boardcount_count_bytes, count)
    return int.from_bytes(ffi.buffer(buffer, length), "little")


def string(text: CData) -> str:
    """A copy of a C string."""
    encoded: bytes = ffi.string(text)
    return encoded.decode()


def encode(text: str, name: str) -> bytes:
    """`text` for C, which would end it at a NUL."""
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {type(text).__name__}")
    if "\0" in text:
        raise errors.ParseError(f"{name} has a NUL character at index {text.index(chr(0))}")
    # The library then refuses a lone surrogate like any other text that is not UTF-8.
    return text.encode(errors="surrogatepass")


def encode_optional(text: str | None, name: str) -> CData:
    """An optional text as a C string, which an options struct can point to while the result is held."""
    return ffi.NULL if text is None else ffi.new("char[]", encode(text, name))


def encode_path(path: str | os.PathLike[str] | None, name: str) -> CData:
    """An optional path as a C string."""
    return encode_optional(None if path is None else os.fspath(path), name)


def choose(value: str, choices: Mapping[str, T], name: str) -> T:
    """What the word `value` stands for."""
    if value not in choices:
        raise errors.InvalidArgumentError(f"{name} is {value!r}, but must be one of {', '.join(choices)}")
    return choices[value]


def constants(prefix: str) -> dict[str, int]:
    """The header's constants that start with `prefix`, by the rest of their names in lower case."""
    return {name[len(prefix) :].lower(): getattr(lib, name) for name in _NAMES if name.startswith(prefix)}


def names(prefix: str) -> dict[int, Any]:
    """The inverse of `constants`."""
    return {number: name for name, number in constants(prefix).items()}


def positive(value: float | None, name: str) -> float:
    """An optional setting for C, where 0 asks for the default."""
    if value is not None and not value > 0:
        raise errors.InvalidArgumentError(f"{name} is {value}, but must be positive")
    return value or 0


def options(c_type: str, **fields: object) -> CData:
    """An options struct. It does not keep alive what its fields point to."""
    struct = ffi.new(f"boardcount_{c_type} *")
    struct.size = ffi.sizeof(struct[0])
    for name, value in fields.items():
        try:
            setattr(struct, name, value)
        except OverflowError:
            raise errors.InvalidArgumentError(f"{name} is {value}, which is out of range") from None
    return struct


def keeping(pointer: CData, *owners: object) -> CData:
    """A copy of `pointer` that keeps `owners` alive."""
    return ffi.gc(pointer, lambda _: owners)
