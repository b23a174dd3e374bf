"""Exact counting on game boards.

>>> from boardcount import draughts, go, mines
>>> draughts.Board().perft(6)
167140
>>> go.count(3, 3)
12675
>>> mines.solve("4x2x2\\nH2HH\\nHHHH").layouts
10
"""

from . import draughts, go, mines
from ._calls import string
from ._native import lib
from .control import CancelToken, Control, Progress
from .errors import (
    CancelledError,
    CorruptFileError,
    Error,
    FailedError,
    FileError,
    IllegalError,
    InternalError,
    InvalidArgumentError,
    OutOfMemoryError,
    OutOfTimeError,
    ParseError,
    UnsupportedError,
)
from .grid import Grid

__version__ = string(lib.boardcount_version())

__all__ = [
    "CancelToken",
    "CancelledError",
    "Control",
    "CorruptFileError",
    "Error",
    "FailedError",
    "FileError",
    "Grid",
    "IllegalError",
    "InternalError",
    "InvalidArgumentError",
    "OutOfMemoryError",
    "OutOfTimeError",
    "ParseError",
    "Progress",
    "UnsupportedError",
    "draughts",
    "go",
    "mines",
]
