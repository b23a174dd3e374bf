import * as go from "boardcount/go";
import { checkDrawable, control, ifTooLarge, serve } from "../common/serve";

/** How to read what a user has written. An empty text stands for the usual value. */
export interface Reading {
  format: string;
  game: string;
}

function parse(source: string | Uint8Array, { format, game }: Reading = { format: "", game: "" }) {
  const options = { format: (format || undefined) as go.ReadOptions["format"], game: game ? Number(game) : undefined };
  const { width, height, points = "" } = go.parse(source, options);
  checkDrawable({ width, height });
  return { width, height, points };
}

const calls = {
  /** The board, and its text in the one format that the other calls take. */
  read(source: string | Uint8Array, reading: Reading) {
    const board = parse(source, reading);
    return { ...board, text: go.format(board), deadStones: go.deadGroups(board).flatMap((group) => group.stones) };
  },

  paint(text: string, [x, y]: go.Place, symbol: string) {
    const board = parse(text);
    return go.format({ ...board, points: [...board.points].with(y * board.width + x, symbol).join("") });
  },

  /** Changes the size. The points that still fit stay, unless it `clears` them. */
  resize(text: string, changes: Partial<go.Board>, clears: boolean) {
    const old = parse(text);
    const { width, height } = { ...old, ...changes };
    checkDrawable({ width, height });
    const points = Array.from({ length: width * height }, (_, index) => {
      const [x, y] = [index % width, Math.floor(index / width)];
      return (x < old.width && !clears ? old.points[y * old.width + x] : undefined) ?? "?";
    });
    return go.format({ width, height, points: points.join("") });
  },

  count: (text: string) =>
    ifTooLarge("too large for a browser, which counts open boards up to 14x14", () => go.count(parse(text), control)),
  occupancy: (text: string) => ifTooLarge("too large for a browser", () => go.occupancy(parse(text), control)),
  sample: (text: string, seed: number) => go.sample(parse(text), { seed }, control)[0]?.points,
};

export type Calls = typeof calls;
serve(calls);
