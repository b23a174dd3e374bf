"""Fails if the library's exports or the header's signatures, structs or constants differ from baseline.txt.

Usage: check.py LIBRARY [--accept]

--accept writes additions to the baseline. A line that has changed or gone breaks the ABI, and is never accepted.
"""

import subprocess
import sys
from pathlib import Path

import cffi
import header
from pycparser import c_ast

BASELINE = Path(__file__).with_name("baseline.txt")


def describe_type(typedef, ffi):
    name, struct = typedef.name, getattr(typedef.type, "type", None)
    if not isinstance(struct, c_ast.Struct):
        yield f"type {name} = {header.spell(typedef.type)}"
    elif struct.decls is None:
        yield f"handle {name}"
    else:
        # A struct that starts with its size may grow at its end.
        yield f"struct {name}: {'growing' if struct.decls[0].name == 'size' else f'{ffi.sizeof(name)} bytes'}"
        for field in struct.decls:
            yield f"field {name}.{field.name}: {header.spell(field.type)} at {ffi.offsetof(name, field.name)}"
        if sum(ffi.sizeof(field.type) for _, field in ffi.typeof(name).fields) != ffi.sizeof(name):
            sys.exit(f"{name} has implicit padding")


def describe():
    ffi = cffi.FFI()
    ffi.cdef(header.CODE)
    for name, value in header.CONSTANTS.items():
        if not name.startswith("BOARDCOUNT_VERSION_"):
            yield f"constant {name} = {value}"
    for typedef in header.TYPEDEFS:
        yield from describe_type(typedef, ffi)
    for function in header.FUNCTIONS:
        yield f"function {function.name}{header.spell(function.type)}"


def main(library, *flags):
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", "--format=just-symbols", library], text=True)
    if strays := set(symbols.split()) ^ {function.name for function in header.FUNCTIONS}:
        sys.exit(f"in only one of the library and the header: {', '.join(sorted(strays))}")

    old, new = set(BASELINE.read_text().splitlines()), set(describe())
    for line in sorted(old ^ new):
        print("-" if line in old else "+", line)
    if old - new:
        sys.exit("the ABI is broken: programs built against the baseline rely on the lines marked -")
    if flags == ("--accept",):
        BASELINE.write_text("".join(f"{line}\n" for line in sorted(new)))
    elif new - old:
        sys.exit("the ABI has grown: if that is meant, run this again with --accept")


if __name__ == "__main__":
    main(*sys.argv[1:])
