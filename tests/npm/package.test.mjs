// The package gives the executable's answers, refuses bad arguments, and does what its manual shows.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load, native, project, root } from "./package.mjs";

const [draughts, go, mines, games] = await Promise.all(["draughts", "go", "mines", "mines-games"].map(load));
const { advise } = await load("mines-advice");
const sample = (name) => readFileSync(join(root, "docs/samples", name));
const refuses = (call, kind, message) => assert.throws(call, { name: "BoardcountError", kind, message });
const MIDDLE_GAME = "W:W27,28,32,33,37,38,42:B12,13,17,18,19,23,24";

test("perft agrees in every variant, and on a wide board", () => {
  for (const variant of draughts.variants()) {
    const leaves = native(`draughts perft 6 --variant ${variant}`).leaves;
    assert.equal(new draughts.Board({ variant }).perft(6, { hash: 0 }), BigInt(leaves), variant);
  }
  assert.equal(new draughts.Board({ size: "20x20" }).perft(5), BigInt(native("draughts perft 5 --size 20").leaves));
});

test("a move has its route, and an illegal one changes nothing", () => {
  const board = new draughts.Board({ variant: "english", fen: "W:W31:B26,18" });
  const capture = { text: "31x15", from: 31, to: 15, route: [22, 15], captured: [18, 26], crowns: false };
  assert.deepEqual(board.moves(), [capture]);
  refuses(() => board.play("31x15 1-5"), "Illegal", /1-5/);
  assert.equal(board.history().length, 0);
  board.play(capture);
  assert.deepEqual(board.outcome, { winner: "white", text: "White has won" });
});

test("a search agrees, keeps to its time, and can be ended", () => {
  const [board, engine] = [new draughts.Board({ fen: MIDDLE_GAME }), new draughts.Engine()];
  const expected = native(`draughts search --fen ${MIDDLE_GAME} --depth 10 --threads 1`);
  const found = engine.search(board, { depth: 10 });
  assert.deepEqual([found.lines[0].moves, found.nodes], [expected.pv, Number(expected.nodes)]);
  assert.equal(engine.search(board, { time: 0.3, multipv: 2 }).lines.length, 2);
  assert.equal(engine.search(board, { time: 1000, onIteration: ({ depth }) => depth < 3 }).depth, 3);
});

test("an endgame value agrees", () => {
  const fen = "B:WK14,K15:BK32";
  const { result, plies, best } = native(`draughts endgame probe --variant english --fen ${fen}`);
  const found = new draughts.Tables().probe(new draughts.Board({ variant: "english", fen }));
  assert.deepEqual([found.value.result, found.value.plies, found.best], [result, plies, best]);
  refuses(() => new draughts.Tables().probe(new draughts.Board()), "OutOfMemory", /20Mv20M/);
});

test("each game of a collection can be replayed", () => {
  const unusual = '[GameType "20,W,8,8,N2,0"]\n1. 22-18 *\n';
  const text = `${sample("club.pdn")}\n${unusual}`;
  const [entries, expected] = [draughts.readGames(text), native("draughts games -", unusual).games];
  assert.deepEqual(entries[0].tags[0], ["White", "Player A"]);
  assert.match(entries[2].error, /19-25/);
  assert.deepEqual([entries[0].beforeFault, entries[2].beforeFault.moves], [undefined, ["32-28"]]);
  const board = new draughts.Board(entries[3].game.start);
  board.play(entries[3].game.moves.join(" "));
  assert.deepEqual([board.width, board.fen], [8, expected[0].fen]);
});

test("a game of killer on another board starts as killer", () => {
  const [{ game }] = draughts.readGames('[Variant "killer"] [GameType "20,W,8,8,N2,0"] 1. 22-18 *');
  assert.equal(game.start.variant, "killer,W,8,8,N2,0");
  assert.equal(new draughts.Board(game.start).width, 8);
});

test("Go counts agree", () => {
  for (const [width, height] of [
    [9, 9],
    [3, 200],
  ]) {
    assert.equal(go.count({ width, height }).legal, BigInt(native(`go count ${width}x${height}`).legal));
  }
  const board = go.parse("?X?\n???\n??#");
  const total = go.countByStones(board).reduce((sum, count) => sum + count);
  assert.equal(total, go.count(board).legal);
  const withBlackCorner = go.count({ ...board, points: "XX??????#" }).legal;
  assert.ok(Math.abs(go.occupancy(board)[1] - Number(withBlackCorner) / Number(total)) < 1e-12);
  const drawn = go.sample(board, { count: 20, seed: 1 });
  assert.deepEqual(drawn.flatMap(go.deadGroups), []);
  assert.deepEqual(go.sample(board, { seed: 1 }), drawn.slice(0, 1));
  assert.deepEqual(go.deadGroups(go.parse("XO\nO.")), [{ colour: "X", stones: [[0, 0]] }]);
});

test("Minesweeper answers agree", () => {
  const [position, file] = [mines.parse(sample("expert.mine")), "docs/samples/expert.mine"];
  const solved = native(`mines solve ${file}`);
  assert.equal(mines.layouts(position), BigInt(solved.layouts));
  for (const [index, chance] of mines.probabilities(position).entries()) {
    const expected = solved.probabilities[index];
    assert.ok(expected === null ? Number.isNaN(chance) : Math.abs(chance - expected) < 1e-12);
  }
  assert.deepEqual(mines.hint(position).steps, native(`mines hint ${file}`).steps);
  assert.deepEqual(advise(position).cell, native(`mines advise ${file}`).cell);
  assert.deepEqual(
    mines.deduce(mines.parse(sample("part.txt"))).safe,
    native("mines solve docs/samples/part.txt").safe,
  );
  assert.deepEqual(mines.parse(mines.format(position)), position);
});

test("a generated board is that of the seed, and hints clear it", () => {
  const { layout, firstClick, difficulty } = games.generate("expert", { seed: 7, difficulty: "pair" });
  const [expected] = native("mines generate expert --seed 7 --difficulty pair -n 1").boards;
  const places = [...layout.cells.keys()].filter((index) => layout.cells[index] === games.Cell.Mine);
  assert.deepEqual(
    places.map((index) => [index % 30, Math.floor(index / 30)]),
    expected.mines,
  );
  assert.deepEqual([difficulty, games.grade(layout, ...firstClick).needsGuess], ["pair", false]);
  const field = games.Minefield.withLayout(layout);
  field.open(...firstClick);
  while (field.state === "playing") field.open(...mines.hint(field.position, { safeOnly: true }).proof.cell);
  assert.equal(field.state, "won");
});

test("a review agrees", () => {
  const [replay, expected] = [new games.Replay(sample("game.evf")), native("mines review docs/samples/game.evf")];
  const { bbbv, clicks } = replay.review();
  const verdicts = (clicks) => clicks.map((click) => click.verdict);
  assert.deepEqual([bbbv, verdicts(clicks)], [expected.bbbv, verdicts(expected.clicks)]);
  assert.ok(replay.position(1).cells.every((cell) => cell === games.Cell.Covered));
});

test("a job can be cancelled, by a callback that may also throw, and keeps to its budgets", () => {
  const endless = (control) => new draughts.Board().perft(30, {}, control);
  refuses(() => endless({ onProgress: () => false }), "Cancelled", /cancelled/);
  refuses(() => endless({ timeLimit: 0.05 }), "OutOfTime", /time/);
  assert.throws(() => endless({ onProgress: () => JSON.parse("") }), SyntaxError);
  refuses(() => go.count({ width: 12, height: 12 }, { memory: 1e6 }), "OutOfMemory", /memory/);
  refuses(() => go.count({ width: 19, height: 19 }), "OutOfMemory", /memory/);
});

test("bad arguments are named, and never rounded or wrapped", () => {
  for (const depth of [-1, 1.5, NaN, 2 ** 32 + 1, undefined]) {
    refuses(() => new draughts.Board().perft(depth), "InvalidArgument", /^depth/);
  }
  refuses(() => new games.Minefield("beginner").open(-1, 0), "InvalidArgument", /^x/);
  refuses(() => go.count({ width: 2 ** 31, height: 2 ** 31 }), "InvalidArgument", /points/);
  refuses(() => go.count({ width: 1, height: 1, points: "Z" }), "InvalidArgument", /^points/);
  refuses(() => mines.probabilities({ width: 2, height: 1, mines: 1, cells: [9] }), "InvalidArgument", /2 cells/);
  refuses(() => mines.probabilities("2x1x1\n1H"), "InvalidArgument", /^position/);
  refuses(() => mines.parse(42), "InvalidArgument", /^source/);
  refuses(() => new draughts.Board({ variant: 5 }), "InvalidArgument", "options.variant: expected a string");
  refuses(() => new draughts.Engine({ skill: -1 }), "InvalidArgument", /^options.skill: expected a whole number/);
  refuses(() => new draughts.Board({ varient: "english" }), "InvalidArgument", /^options.varient: unknown/);
  refuses(() => new draughts.Board("english"), "InvalidArgument", "options: expected an object");
  refuses(() => new draughts.Board().perft(9, { timeLimit: 1 }), "InvalidArgument", /^options.timeLimit/);
  for (const text of [3228, ["32-28"], {}, undefined]) {
    refuses(() => new draughts.Board().play(text), "InvalidArgument", /^moves/);
    refuses(() => new games.Minefield(text), "InvalidArgument", /^game/);
    refuses(() => games.generate(text), "InvalidArgument", /^game/);
  }
  assert.throws(() => mines.parse("2x2x1\n1H\nHZ"), { kind: "Parse", line: 3 });
});

test("the manual's programs pass the type checker, and print what their comments say", () => {
  const blocks = ["docs/javascript.md js 1", "docs/javascript.md js 2", "docs/javascript.md js 3"];
  const files = blocks.map((block, number) => {
    const program = execFileSync(join(root, "tests/docs/block"), block.split(" "), { encoding: "utf8" });
    const file = join(project, `manual-${number}.js`);
    writeFileSync(file, program);
    const shown = [...program.matchAll(/console\.log.*\/\/ (.*\n)/g)].map((match) => match[1]).join("");
    assert.equal(execFileSync("node", [file], { encoding: "utf8", env: { ...process.env, NO_COLOR: "1" } }), shown);
    return file;
  });
  const options = "--strict --checkJs --noEmit --module nodenext --target es2022".split(" ");
  execFileSync(join(root, "web/node_modules/.bin/tsc"), [...options, ...files], { cwd: project, stdio: "inherit" });
});

test("each Minesweeper import loads under 250 kB", { skip: Boolean(process.env.QUICK) }, () => {
  for (const name of ["mines", "mines-advice", "mines-games"]) {
    const files = ["load.js", `${name}.js`, `wasm/${name}.js`, `wasm/${name}_bg.wasm`];
    const sizes = files.map((file) => gzipSync(readFileSync(join(root, "target/npm", file))).length);
    assert.ok(sizes.reduce((sum, size) => sum + size) < 250_000, `${name}: ${sizes}`);
  }
});
