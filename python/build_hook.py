"""Puts the shared library, and cffi's reading of its header, into the wheel.

cargo builds the library, unless BOARDCOUNT_LIBRARY names one that was built from this source. BOARDCOUNT_EXECUTABLE
adds the command, and BOARDCOUNT_PLATFORM gives the platform's tag if they were built for another.
"""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import cffi
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Less than a plain build: no executable, and no static library.
CARGO = "cargo rustc --release --locked --lib --crate-type cdylib --no-default-features --features capi"


def build_library(root):
    if shutil.which("cargo") is None:
        raise RuntimeError("building boardcount from source needs Rust, but cargo is not on the PATH")
    command = [*CARGO.split(), "--message-format=json-render-diagnostics"]
    output = subprocess.run(command, cwd=root, check=True, stdout=subprocess.PIPE).stdout
    messages = [json.loads(line) for line in output.splitlines()]
    files = [Path(name) for message in messages for name in message.get("filenames", [])]
    return next(file for file in files if file.name in ("libboardcount.so", "libboardcount.dylib", "boardcount.dll"))


def declarations(header):
    """The header as cffi reads it: with no preprocessor lines but the numeric constants."""
    header = re.sub(r"#ifdef __cplusplus.*?#endif", "", header, flags=re.DOTALL)
    return re.sub(r"^#(?!define \w+ -?\d).*$", "", header, flags=re.MULTILINE)


class LibraryHook(BuildHookInterface):
    def initialize(self, version, build_data):
        root = Path(self.root)
        package = root / "python" / "boardcount"
        library = Path(os.environ.get("BOARDCOUNT_LIBRARY") or build_library(root))
        copy = package / f"libboardcount{library.suffix}"
        # A running interpreter may have the old file mapped.
        copy.unlink(missing_ok=True)
        shutil.copy(library, copy)

        ffi = cffi.FFI()
        ffi.cdef(declarations((root / "include" / "boardcount.h").read_text(encoding="utf-8")))
        ffi.set_source("boardcount._ffi", None)
        ffi.emit_python_code(str(package / "_ffi.py"))

        if executable := os.environ.get("BOARDCOUNT_EXECUTABLE"):
            build_data["shared_scripts"] = {executable: Path(executable).name}
        platform = os.environ.get("BOARDCOUNT_PLATFORM") or re.sub(r"[-.]", "_", sysconfig.get_platform())
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
        build_data["artifacts"] += [f"/python/boardcount/{name}" for name in (copy.name, "_ffi.py")]
