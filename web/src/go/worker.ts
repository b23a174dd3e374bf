import * as go from "boardcount/go";
import { checkDrawable, control, serve } from "../shared/serve";

function parse(source: string | Uint8Array) {
  const { width, height, points = "" } = go.parse(source);
  checkDrawable({ width, height });
  return { width, height, points };
}

const calls = {
  read(text: string) {
    const board = parse(text);
    return { ...board, deadStones: go.deadGroups(board).flatMap((group) => group.stones) };
  },
  textOf: (bytes: Uint8Array) => go.format(parse(bytes)),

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

  count: (text: string) => go.count(parse(text), control),
  occupancy: (text: string) => go.occupancy(parse(text), control),
  sample: (text: string, seed: number) => go.sample(parse(text), { seed }, control)[0]?.points,
};

export type Calls = typeof calls;
serve(calls);
