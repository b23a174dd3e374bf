// One count for each game through koffi, a plain FFI package. Every prototype is read from the header itself.
// Usage: node counts.js [LIBRARY [HEADER]]
import { readFileSync } from "node:fs";
import koffi from "koffi";

const ownHeader = new URL("../include/boardcount.h", import.meta.url);
const [library = "libboardcount.so.0", headerFile = ownHeader] = process.argv.slice(2);
const shared = koffi.load(library);
const header = readFileSync(headerFile, "utf8");

// Options are passed only as NULL here, so every struct can stay opaque.
koffi.alias("boardcount_status", "int32_t");
for (const [, name] of header.matchAll(/^typedef struct (\w+)/gm)) koffi.opaque(name);

function c(name) {
  const [prototype] = header.match(new RegExp(`^\\w.*\\bboardcount_${name}\\([^)]*\\)`, "m"));
  return shared.func(prototype.replaceAll("struct ", "").replace(/\w+ \*\*/g, "_Out_ $&"));
}

const owned = [];

// Calls a function whose last argument receives a handle of a kind.
function make(kind, name, ...inputs) {
  const output = [null];
  if (c(name)(...inputs, output) !== 0) throw new Error(c("last_error")());
  owned.push([kind, output[0]]);
  return output[0];
}

const value = (count) => BigInt(c("count_decimal")(count));

try {
  const start = make("draughts_board", "draughts_board_new", null, null);
  const leaves = make("count", "draughts_board_perft", start, 6, null, null);
  console.log(`draughts: ${value(leaves)} sequences of 6 moves`);

  const totals = make("go_totals", "go_count", make("go_board", "go_board_new", 5, 5), null, null);
  console.log(`go: ${value(c("go_totals_legal")(totals))} legal positions`);

  const position = make("mines_board", "mines_board_parse", "4x2x2\nH2HH\nHHHH", -1);
  const solution = make("mines_solution", "mines_solve", position, null);
  console.log(`mines: ${value(make("count", "mines_solution_layouts", solution, null))} layouts`);
} finally {
  for (const [kind, handle] of owned) c(`${kind}_free`)(handle);
}
