import { Fields } from "../common/fields";
import { JobQueue } from "../common/jobs";
import type { Calls, Line } from "./worker";

export const fields = new Fields("draughts", {
  mode: "play",
  variant: "international",
  size: "",
  fen: "",
  moves: "",
  /** How many of the moves are on the board. If it is empty, all are. */
  ply: "",
  side: "white",
  skill: "4",
  file: "",
  game: "1",
  /** The variant of the file's games, if their tags do not tell it. */
  fileVariant: "",
  depth: "9",
});

export function allMoves(): string[] {
  return fields.values.moves.split(" ").filter(Boolean);
}

/** The game up to the position on the board. */
export function shownLine(): Line {
  const { variant, size, fen, ply } = fields.values;
  return { variant, size, fen, moves: allMoves().slice(0, ply ? Number(ply) : undefined) };
}

/** Plays `move` on the board. If it leaves the game's line, it replaces the rest of that. */
export function play(move: string): void {
  const { moves } = shownLine();
  const staysInLine = allMoves()[moves.length] === move;
  const longer = { moves: [...moves, move].join(" "), ply: "" };
  if (staysInLine) fields.set({ ply: `${moves.length + 1}` });
  else if (moves.length < allMoves().length) fields.edit(longer);
  else fields.set(longer);
}

/** Starts a game from a position, by default the variant's first. */
export function startFrom(changes: { variant?: string; size?: string; fen?: string; side?: string } = {}): void {
  fields.edit({ fen: "", moves: "", ply: "", game: "", ...changes });
}

const newWorker = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
/** The rules have a worker of their own, so that a move never waits for a search. */
export const rules = new JobQueue<Calls>(newWorker);
export const engine = new JobQueue<Calls>(newWorker);
