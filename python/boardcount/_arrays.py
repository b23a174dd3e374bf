"""NumPy arrays on their way to C and back. NumPy is imported only when one is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from ._calls import call
from ._native import CData, ffi
from .errors import InvalidArgumentError

if TYPE_CHECKING:
    from numpy.typing import ArrayLike as ArrayLike
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]


def numpy() -> Any:
    """The module, which the package does not depend on."""
    try:
        import numpy
    except ImportError as error:
        raise ImportError("this call needs NumPy: pip install numpy") from error
    return numpy


def is_array(value: object) -> bool:
    """Whether NumPy can take `value` without looking at each item."""
    return hasattr(value, "__array__") or hasattr(value, "__array_interface__")


def integers(values: ArrayLike, dimensions: int, name: str, missing: int | None = None) -> Array:
    """`values` as an array of any integer type, with so many `dimensions`. Whole numbers may be given as floats.

    An item that is masked or NaN becomes `missing`, or is refused if there is no such value.
    """
    np = numpy()
    array: Array = np.asarray(values)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} must be integers, not {array.dtype}")
    if array.ndim != dimensions:
        raise InvalidArgumentError(f"{name} must be a {dimensions}-dimensional array, but the shape is {array.shape}")
    if array.dtype.kind != "f" and not hasattr(values, "mask"):
        return array
    array = np.ma.filled(np.ma.asarray(values).astype(float), np.nan)
    if missing is not None:
        array = np.where(np.isnan(array), missing, array)
    is_whole = (array == np.trunc(array)) & (np.abs(array) <= 2**53)
    if not is_whole.all():
        index = np.argwhere(~is_whole)[0].tolist()
        raise InvalidArgumentError(f"{name} must be integers, but item {index} is {array[tuple(index)]}")
    whole: Array = array.astype(np.int64)
    return whole


def codes(grid: Array, highest: int, name: str, remedy: str = "") -> CData:
    """The integers `grid[y, x]`, each from 0 to `highest`, as bytes for C. A refusal ends with `remedy`."""
    np = numpy()
    if grid.size and (grid.max() > highest or (grid.dtype.kind == "i" and grid.min() < 0)):
        y, x = np.argwhere((grid < 0) | (grid > highest))[0]
        raise InvalidArgumentError(f"{name} ({x}, {y}) is {grid[y, x]}, but must be from 0 to {highest}{remedy}")
    return ffi.from_buffer("uint8_t[]", np.ascontiguousarray(grid, np.uint8))


def output(given: Array | None, shape: tuple[int, ...], dtype: str, name: str) -> Array:
    """The array that C is to fill: `given`, if that has the right form, or else a new one."""
    if given is None:
        made: Array = numpy().empty(shape, dtype)
        return made
    if given.shape != shape or given.dtype != dtype or not (given.flags.c_contiguous and given.flags.writeable):
        raise InvalidArgumentError(f"{name} must be a writable, C-contiguous array of {dtype} with the shape {shape}")
    return given


def board_array(function: Any, board: CData, shape: tuple[int, int], dtype: object, copy: bool | None) -> Array:
    """The answer of a board's `__array__` method. `function` writes a byte for each of its places."""
    array = output(None, shape, "uint8", "the board")
    call(function, board, ffi.from_buffer("uint8_t[]", array), array.size, ffi.NULL)
    if copy is False:
        raise InvalidArgumentError("a board's array is always a copy")
    result: Array = numpy().asarray(array, dtype)
    return result
