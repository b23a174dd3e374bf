"""include/boardcount.h as a C compiler reads it."""

import re
from pathlib import Path

from pycparser import c_ast, c_generator, c_parser

TEXT = (Path(__file__).parents[2] / "include" / "boardcount.h").read_text(encoding="utf-8")
CODE = re.sub(r"/\*.*?\*/|//[^\n]*", "", TEXT, flags=re.DOTALL)
CODE = re.sub(r"#ifdef __cplusplus.*?#endif", "", CODE, flags=re.DOTALL)
CONSTANTS = dict(re.findall(r"^#define (\w+) +(\S.*)$", CODE, flags=re.MULTILINE))
CODE = re.sub(r"^#.*$", "", CODE, flags=re.MULTILINE)

_STANDARD = ["bool", "size_t", *(f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64))]
_NODES = c_parser.CParser().parse("".join(f"typedef int {name};" for name in _STANDARD) + CODE).ext[len(_STANDARD) :]
TYPEDEFS = [node for node in _NODES if isinstance(node, c_ast.Typedef)]
FUNCTIONS = [node for node in _NODES if not isinstance(node, c_ast.Typedef)]


def spell(node):
    """A type in C, without the names of parameters."""
    if isinstance(node, c_ast.FuncDecl):
        return f"({', '.join(spell(parameter.type) for parameter in node.args.params)}) -> {spell(node.type)}"
    if isinstance(node, c_ast.PtrDecl):
        return spell(node.type) if isinstance(node.type, c_ast.FuncDecl) else f"{spell(node.type)}*"
    if isinstance(node, c_ast.ArrayDecl):
        return f"{spell(node.type)}[{node.dim.value}]"
    name = node.type.name if isinstance(node.type, c_ast.Struct) else c_generator.CGenerator().visit(node.type)
    return " ".join([*node.quals, name])
