import * as mines from "boardcount/mines";
import { advise } from "boardcount/mines-advice";
import * as games from "boardcount/mines-games";
import { borrow, checkDrawable, control, serve } from "../common/serve";

/** How to read what a user has written. An empty text stands for the usual value. */
export interface Reading {
  symbols: string;
  format: string;
}

function parse(source: string, { symbols, format }: Reading = { symbols: "", format: "" }): mines.Position {
  const position = mines.parse(source, { symbols, format: (format || undefined) as mines.ReadOptions["format"] });
  checkDrawable(position);
  return position;
}

/** A game that needs no guess. Each move is `o` (open), `c` (chord) or `f` (flag), and the index of a cell. */
export interface GameSetup {
  size: string;
  difficulty: string;
  seed: string;
}

let dealt: { key: string; puzzle: games.Puzzle } | undefined;

function deal({ size, difficulty, seed }: GameSetup): games.Puzzle {
  const key = JSON.stringify([size, difficulty, seed]);
  if (dealt?.key !== key) {
    const options = { difficulty: (difficulty || undefined) as mines.Difficulty, seed: Number(seed) };
    dealt = { key, puzzle: games.generate(size, options, control) };
  }
  checkDrawable(dealt.puzzle.layout);
  return dealt.puzzle;
}

const calls = {
  /** The position, and its text in the one format that the other calls take. */
  read(source: string, reading?: Reading) {
    const position = parse(source, reading);
    return { ...position, text: mines.format(position) };
  },
  isReplay: (bytes: Uint8Array) => games.Replay.recognises(bytes),

  paint(text: string, [x, y]: mines.Place, cell: number) {
    const position = parse(text);
    position.cells[y * position.width + x] = cell;
    return mines.format(position);
  },

  /** Changes the size or the total. The cells that still fit stay, unless it `clears` them. */
  reshape(text: string, changes: Partial<mines.Position>, clears: boolean) {
    const old = parse(text);
    const { width, height } = { ...old, ...changes };
    checkDrawable({ width, height });
    const cells = Uint8Array.from({ length: width * height }, (_, index) => {
      const [x, y] = [index % width, Math.floor(index / width)];
      return (x < old.width && !clears ? old.cells[y * old.width + x] : undefined) ?? mines.Cell.Covered;
    });
    return mines.format({ ...old, ...changes, cells });
  },

  /** With no mine total, only the certain cells get a chance. */
  odds(text: string, edges?: string) {
    const position = parse(text);
    if (position.mines !== undefined) return mines.probabilities(position, control);
    const { safe, certainMines } = mines.deduce(position, { edges }, control);
    const chances = new Float64Array(position.cells.length).fill(NaN);
    for (const [x, y] of safe) chances[y * position.width + x] = 0;
    for (const [x, y] of certainMines) chances[y * position.width + x] = 1;
    return chances;
  },

  advise: (text: string) => advise(parse(text), control),
  hint: (text: string, options: mines.HintOptions) => mines.hint(parse(text), options, control),

  review: (bytes: Uint8Array) =>
    borrow(new games.Replay(bytes), (replay) => {
      checkDrawable(replay.layout);
      return { ...replay.review(control), warnings: replay.warnings };
    }),
  textBeforeClick: (bytes: Uint8Array, click?: number) =>
    borrow(new games.Replay(bytes), (replay) => mines.format(replay.position(click))),

  play(setup: GameSetup, moves: string[]) {
    const { layout, firstClick, difficulty } = deal(setup);
    const isMine = (index: number) => layout.cells[index] === mines.Cell.Mine;
    return borrow(games.Minefield.withLayout(layout), (field) => {
      field.open(...firstClick);
      for (const move of moves) {
        const index = Number(move.slice(1));
        const action = move.startsWith("f") ? "flag" : move.startsWith("c") ? "chord" : "open";
        if (field.state === "playing") field[action](index % layout.width, Math.floor(index / layout.width));
      }
      const { position, state, exploded } = field;
      const text = mines.format(position);
      // A lost game shows the mines that have no flag.
      const isShown = (cell: mines.Cell, index: number) =>
        state === "lost" && cell === mines.Cell.Covered && isMine(index);
      const cells = position.cells.map((cell, index) => (isShown(cell, index) ? mines.Cell.Mine : cell));
      return { position: { ...position, cells }, text, state, exploded, difficulty };
    });
  },
};

export type Calls = typeof calls;
serve(calls);
