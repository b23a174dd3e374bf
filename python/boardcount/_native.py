"""The shared library. The wheel's build puts it here, with the declarations of its header in `_ffi`."""

import os
import sys
from typing import Any, TypeAlias

from ._ffi import ffi as _declarations

#: A C pointer, struct or function, which cffi types only at run time.
CData: TypeAlias = Any

_SUFFIX = {"win32": "dll", "darwin": "dylib"}.get(sys.platform, "so")

ffi: Any = _declarations
lib: Any = ffi.dlopen(os.path.join(os.path.dirname(__file__), f"libboardcount.{_SUFFIX}"))
