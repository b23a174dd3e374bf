import type { Place } from "boardcount/go";
import { percent } from "../common/controls";
import { Grid } from "../common/grid";
import "./go.css";

/** Each symbol of a diagram, with its class and its name. */
export const POINTS = new Map<string, [kind: string, name: string]>([
  ["X", ["black", "Black"]],
  ["O", ["white", "White"]],
  [".", ["empty", "Empty"]],
  ["?", ["free", "Free"]],
  ["#", ["off", "Off"]],
]);
/** The order of a point's three chances. */
export const OCCUPANTS = ["empty", "black", "white"];

interface BoardProps {
  board: { width: number; height: number; points: string; deadStones: Place[] };
  /** A position that fills in the free points. */
  sample?: string;
  /** The chances to show on the free points, and which of the three. */
  occupancy?: [chances: Float64Array, occupant: number];
  onPaint: (x: number, y: number, symbol?: string) => void;
}

export function GoBoard({ board: { width, height, points, deadStones }, sample, occupancy, onPaint }: BoardProps) {
  const dead = new Set(deadStones.map(([x, y]) => y * width + x));
  const chanceAt = (index: number) => (points[index] === "?" ? occupancy?.[0][3 * index + occupancy[1]] : undefined);
  // The chances differ by a few percent, so the colours span just those that occur.
  const chances = [...points].flatMap((_, index) => chanceAt(index) ?? []);
  const [least, most] = [Math.min(...chances), Math.max(...chances)];
  const isOnBoard = (x: number, y: number) => x >= 0 && x < width && (points[y * width + x] ?? "#") !== "#";
  const look = (x: number, y: number) => {
    const [index, lines] = [
      y * width + x,
      { left: [x - 1, y], right: [x + 1, y], up: [x, y - 1], down: [x, y + 1] } as const,
    ];
    const [isFree, chance] = [points[index] === "?", chanceAt(index)];
    const [kind, name] = POINTS.get((isFree ? sample?.[index] : undefined) ?? points[index] ?? "?") ?? [];
    const ends = Object.entries(lines).filter(([, [x, y]]) => !isOnBoard(x, y));
    return {
      label: `(${x},${y}): ${chance === undefined ? name : `${percent(chance)}%`}${dead.has(index) ? ", no liberty" : ""}`,
      class: [kind, isFree ? "" : "fixed", dead.has(index) ? "dead" : "", ...ends.map(([side]) => `no-${side}`)].join(
        " ",
      ),
      content:
        chance === undefined ? (
          <i />
        ) : (
          <b style={{ "--share": `${most - least > 1e-9 ? (100 * (chance - least)) / (most - least) : 50}%` }}>
            {percent(chance)}
          </b>
        ),
    };
  };
  const type = (x: number, y: number, key: string) => {
    const symbol = key === "backspace" || key === "delete" ? "?" : key.toUpperCase();
    if (POINTS.has(symbol)) onPaint(x, y, symbol);
    return POINTS.has(symbol);
  };
  const kind = sample ? "go sampled" : "go";
  return (
    <Grid
      label="Go board"
      class={kind}
      {...{ width, height, look }}
      paints
      onChoose={onPaint}
      onMark={(x, y) => onPaint(x, y, "?")}
      onKey={type}
    />
  );
}
