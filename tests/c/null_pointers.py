"""Prints a C program that passes NULL for each required pointer of each function in the header, one at a time."""

import header

OPTIONAL = {"options", "settings", "limits", "control", "length", "user", "fen", "folder", "used_rotation"}
OPTIONAL_IN = {
    "draughts_batch_step": {"rewards", "ends", "observation"},
    "draughts_board_new": {"variant"},
    "draughts_database_new": {"variant"},
    "draughts_movegen_new": {"variant"},
    "draughts_reader_from_bytes": {"variant"},
    "draughts_reader_new": {"variant"},
    "draughts_reader_open": {"variant"},
    "draughts_tables_build": {"variant", "reports"},
    "draughts_tables_build_kind": {"variant", "reports"},
    "draughts_tables_build_up_to": {"variant", "reports"},
    "draughts_tables_check": {"variant", "reports"},
    "draughts_tables_estimate": {"variant"},
    "draughts_tables_list": {"variant"},
    "draughts_tables_verify": {"variant"},
    "draughts_variant_positions": {"variant"},
    "go_colours_get": {"black", "white"},
    "go_dry_run": {"memory", "seconds", "fits"},
    "go_forecast": {"memory", "seconds"},
    "go_table_dry_run": {"memory", "seconds", "fits"},
}
# Valid arguments, where the type does not give one: by the parameter's name, or by the function's and that.
VALUES = {
    "amount": '"1M"',
    "capacity": "64",
    "diagram": '"??"',
    "first": "(boardcount_mines_point){1, 1}",
    "height": "4",
    "index": "0",
    "material": '"KvK"',
    "materials": '"KvK"',
    "moves": '"41-47"',
    "on_position": "NULL",
    "path": '"games.pdn"',
    "rotation": "0",
    "size": '"9"',
    "text": "MINES_TEXT",
    "width": "4",
    "x": "0",
    "draughts_batch_move action": "41 * 50 + 47 - 1",
    "draughts_board_parse_move name": '"41-47"',
    "draughts_board_parse_square name": '"1"',
    "draughts_board_set_pieces count": "50",
    "draughts_record_set_tag name": '"White"',
    "draughts_variant_new name": '"english"',
    "mines_board_set_cells count": "8",
    "mines_layout_write format": '"mbf"',
    "mines_constraints_name_cell name": '"a"',
    "mines_constraints_name_constraint name": '"a"',
}


def valid(function, name, c_type):
    bare = c_type.removeprefix("const ").removeprefix("boardcount_")
    if name in OPTIONAL:
        return "NULL"
    if name == "layout" and c_type.startswith("const "):
        return "mines_layout"
    if bare.removesuffix("*") in HANDLES or bare in ("draughts_generator", "read_callback"):
        return bare.removesuffix("*")
    if bare.endswith("*") and c_type != "const char*":
        return "(void *)scratch"
    return VALUES.get(f"{function} {name}", VALUES.get(name, "1"))


def statements(declaration):
    function, result = declaration.name.removeprefix("boardcount_"), header.spell(declaration.type.type)
    parameters = {p.name: header.spell(p.type) for p in declaration.type.args.params if p.name}
    for null, c_type in parameters.items():
        is_pointer = c_type.endswith(("*", "_generator", "read_callback", "list_callback"))
        if not is_pointer or null in OPTIONAL or null in OPTIONAL_IN.get(function, ()):
            continue
        arguments = ["NULL" if name == null else valid(function, name, spelt) for name, spelt in parameters.items()]
        call = f"{declaration.name}({', '.join(arguments)})"
        if result == "boardcount_status":
            yield f'FAILS({call}, BOARDCOUNT_INVALID_ARGUMENT, "{null} is NULL");'
        elif result == "void":
            yield f"{call};"
        else:
            yield f"EXPECT({call}{'.x' if result == 'boardcount_mines_point' else ''} == 0);"


HANDLES = {f.name[len("boardcount_") : -len("_free")] for f in header.FUNCTIONS if f.name.endswith("_free")}
HANDLES.add("draughts_move")

print('#include "handles.h"\n\nstatic uint64_t scratch[1024], zeroes[1024];\n\nint main(void) {\n    make_handles();')
for declaration in header.FUNCTIONS:
    for statement in statements(declaration):
        print(f"    {statement}")
print("    EXPECT(memcmp(scratch, zeroes, sizeof scratch) == 0);\n    free_handles();\n    return EXIT_SUCCESS;\n}")
