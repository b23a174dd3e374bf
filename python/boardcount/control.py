"""Threads, budgets, progress and cancelling: the keyword arguments that every long call takes."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypedDict

from ._calls import callback, choose, constants, encode, keeping, make, options, positive, read, string
from ._native import CData, ffi, lib

_SIMD_LEVELS = constants("BOARDCOUNT_SIMD_")


class CancelToken:
    """A flag with which any thread can stop the jobs that were given it as `cancel`."""

    def __init__(self) -> None:
        self._handle = make("cancel", lib.boardcount_cancel_new)

    def cancel(self) -> None:
        """Stops those jobs, now and until `reset`. They raise `CancelledError`; a search returns its best move."""
        lib.boardcount_cancel_request(self._handle)

    def reset(self) -> None:
        """Makes the token usable for another job."""
        lib.boardcount_cancel_reset(self._handle)


class Progress(NamedTuple):
    """How far a job has come."""

    stage: str
    """What the job is doing, in a few words."""
    done: int
    """The units of work done in this stage."""
    total: int
    """The units of work in this stage, or 0 if that is unknown."""
    note: str | None
    """Something to tell the user once, such as what a long run will take."""


class Control(TypedDict, total=False):
    """The keyword arguments that every long call takes. `None` means the default."""

    threads: int | None
    """The most threads to use. Default: one for each core."""
    memory: int | str | None
    """The budget, in bytes or like "512M". Default: three quarters of what the process may use."""
    time_limit: float | None
    """The seconds after which the job raises `OutOfTimeError`."""
    simd: Literal["best", "baseline", "sse4", "avx2", "avx512"] | None
    """The newest instructions to use. Results are the same with any."""
    cancel: CancelToken | None
    """A token that stops the job."""
    progress: Callable[[Progress], object] | None
    """Called on the calling thread about ten times a second. An exception from it stops the job."""


# Every job gets this callback, listener or not: only while Python code runs can Ctrl-C be raised.
@callback("progress_callback")
def _on_progress(listener: CData, progress: CData) -> int:
    if listener:
        note = string(progress.note) if progress.note else None
        ffi.from_handle(listener)(Progress(string(progress.stage), progress.done, progress.total, note))
    return 0


_DEFAULT = options("control", on_progress=_on_progress)


def byte_count(amount: int | str) -> int:
    """An amount of memory in bytes."""
    if isinstance(amount, str):
        amount = int(read("uint64_t", lib.boardcount_parse_memory, encode(amount, "an amount of memory")))
    return amount


def c_control(control: Control) -> CData:
    """The `boardcount_control` for these keyword arguments."""
    if not control:
        return _DEFAULT
    for name in control.keys() - Control.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    memory, cancel, progress = control.get("memory"), control.get("cancel"), control.get("progress")
    listener = ffi.NULL if progress is None else ffi.new_handle(progress)
    struct = options(
        "control",
        threads=control.get("threads") or 0,
        memory=positive(None if memory is None else byte_count(memory), "memory"),
        time_limit=positive(control.get("time_limit"), "time_limit"),
        simd=choose(control.get("simd") or "best", _SIMD_LEVELS, "simd"),
        cancel=ffi.NULL if cancel is None else cancel._handle,
        on_progress=_on_progress,
        progress_user=listener,
    )
    return keeping(struct, cancel, listener)
