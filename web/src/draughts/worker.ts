import * as draughts from "boardcount/draughts";
import { borrow, control, ifTooLarge, serve, showInterim } from "../common/serve";

/** A first position, and the moves played from it. An empty text stands for the usual value. */
export interface Line {
  variant: string;
  size: string;
  fen: string;
  moves: string[];
}

function onBoard<T>({ variant, size, fen, moves }: Line, use: (board: draughts.Board) => T): T {
  return borrow(new draughts.Board({ variant, size: size || undefined, fen: fen.trim() || undefined }), (board) => {
    board.play(moves.join(" "));
    return use(board);
  });
}

const tables = new draughts.Tables();
let player: { skill: number; engine: draughts.Engine } | undefined;

function engineOf(skill: number): draughts.Engine {
  if (player?.skill !== skill) {
    const old = player;
    player = { skill, engine: new draughts.Engine({ skill }) };
    old?.engine.free();
  }
  return player.engine;
}

const calls = {
  variants: () => draughts.variants(),
  readGames: (bytes: Uint8Array, variant?: string) => draughts.readGames(bytes, { variant }, control),

  view: (line: Line) =>
    onBoard(line, (board) => {
      const { width, height, fen, mover, outcome } = board;
      const [squares, moves, last] = [board.squares(), board.moves(), board.history().at(-1)];
      const lastMove = board.undo() ? board.moves().find((move) => move.text === last) : undefined;

      return { width, height, fen, mover, outcome, squares, moves, lastMove };
    }),
  pdn: (line: Line) => onBoard(line, (board) => board.pdn()),

  /** The FEN after each of `squares` has got `piece`, and `mover` the move. */
  edit: (line: Line, squares: number[], piece?: draughts.Piece, mover?: draughts.Side) =>
    onBoard(line, (board) => {
      for (const square of squares) board.set(square, piece);
      board.setMover(mover ?? board.mover);
      return board.fen;
    }),

  reply: (line: Line, skill: number) =>
    onBoard(line, (board) => engineOf(skill).search(board, { time: 1 }, control).lines[0]?.moves[0]),
  analyse: (line: Line) =>
    onBoard(line, (board) =>
      engineOf(20).search(board, { time: 5, multipv: 3, analyse: true, onIteration: showInterim }),
    ),
  perft: (line: Line, depth: number) => onBoard(line, (board) => board.perft(depth, {}, control)),
  probe: (line: Line) =>
    onBoard(line, (board) => ifTooLarge("too many pieces to solve here", () => tables.probe(board, control))),
};

export type Calls = typeof calls;
export type View = ReturnType<Calls["view"]>;
serve(calls);
