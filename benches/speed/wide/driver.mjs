// Each feature that the npm package has, as driver.rs has it. Prints the seconds of one call, and its answer.

import { readFileSync } from "node:fs";

const LEAST_SECONDS = 0.1;
/** The first calls let the code be compiled fully, and a probe build its tables. */
const WARM_UP_SECONDS = 0.5;
const LAST_DIGITS = 10n ** 9n;

const [feature, ...fields] = process.argv.slice(2);
const [width, height, mineTotal, amount, seed] = fields.slice(0, -1).map(Number);
const [folder, text, size] = [fields.at(-1), readFileSync(0, "utf8"), `${width}x${height}`];
const load = (name) => import(`../../../target/npm/${name}.js`);

async function draughtsWork() {
  const { Board, Engine, Tables, readGames } = await load("draughts");
  const [engine, tables] = [new Engine(), new Tables()];
  const on = (fen, work) => () => {
    const board = new Board({ size, fen });
    const answer = work(board);
    board.free();
    return answer;
  };
  return {
    "draughts-moves": on(text, (board) => board.moves().length),
    "draughts-game": on(undefined, (board) => (board.play(text), board.moves().length)),
    "draughts-pdn": () => readGames(text).length,
    "draughts-perft": on(text, (board) => board.perft(amount) % LAST_DIGITS),
    "draughts-search": on(text, (board) => engine.search(board, { nodes: amount }).depth),
    "endgame-probe": on(text, (board) => tables.probe(board).line.length),
  };
}

async function goWork() {
  const go = await load("go");
  const board = () => (text ? go.parse(text) : { width, height });
  const [count, isLegal] = [() => go.count(board()).legal % LAST_DIGITS, () => +!go.deadGroups(board()).length];
  return {
    "go-count": count,
    "go-fixed-points": count,
    "go-legal": isLegal,
    "go-sgf": isLegal,
    "go-stones": () => go.countByStones(board())[5] % LAST_DIGITS,
    "go-occupancy": () => Math.trunc(go.occupancy(board())[0] * 1e6),
    "go-sample": () => go.sample(board(), { count: amount, seed }).length,
  };
}

async function minesWork() {
  const [mines, { advise }, games] = await Promise.all(["mines", "mines-advice", "mines-games"].map(load));
  const inReplay = (source, work) => {
    const replay = new games.Replay(source);
    const answer = work(replay);
    replay.free();
    return answer;
  };
  return {
    "mines-solve": () => {
      const position = mines.parse(text);
      mines.probabilities(position);
      return mines.layouts(position) % LAST_DIGITS;
    },
    "mines-advise": () => advise(mines.parse(text)).cell[0],
    "mines-deduce": () => mines.deduce(mines.parse(text)).certainMines.length,
    "mines-hint": () => mines.hint(mines.parse(text)).steps.length,
    "mines-review": () => inReplay(readFileSync(`${folder}/game.evf`), (replay) => replay.review().clicks.length),
    "mines-grade": () => inReplay(text, (replay) => games.grade(replay.layout, 4, 4).bbbv),
    "mines-generate": () => games.generate(`${size}x${mineTotal}`, { firstClick: [4, 4], seed }).layout.mines,
  };
}

function meanTime(work, leastSeconds) {
  const started = performance.now();
  for (let calls = 1; ; calls++) {
    const [answer, seconds] = [work(), (performance.now() - started) / 1000];
    if (seconds >= leastSeconds) return `${seconds / calls} ${answer}`;
  }
}

const work = (await ({ go: goWork, mines: minesWork }[feature.split("-")[0]] ?? draughtsWork)())[feature];
if (work) {
  meanTime(work, WARM_UP_SECONDS);
  console.log(meanTime(work, LEAST_SECONDS));
}
