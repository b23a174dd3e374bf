import type { Hint, Place, Position } from "boardcount/mines";
import type { ComponentProps } from "preact";
import { useEffect } from "preact/hooks";
import { percent } from "../common/controls";
import { type CellLook, Grid } from "../common/grid";
import "./mines.css";

// The values of the package's `Cell`. Importing it would load the solver outside its worker.
export const [COVERED, FLAG, MINE] = [9, 10, 11] as const;

export const FLAG_PICTURE = (
  <svg viewBox="0 0 16 16" aria-hidden="true">
    <path d="M4 2h1.4v12H4z" />
    <path d="M5.4 2 13 5.3 5.4 8.6z" class="cloth" />
  </svg>
);
const MINE_PICTURE = (
  <svg viewBox="0 0 16 16" aria-hidden="true">
    <circle cx="8" cy="8" r="4" />
    <path d="M8 2v12M2 8h12M3.8 3.8l8.4 8.4M3.8 12.2l8.4-8.4" class="spikes" />
  </svg>
);

export type Mark = [place: Place | undefined, kind: "evidence" | "chosen" | "advised" | "exploded"];

export function marksOf(hint?: Hint): Mark[] {
  return hint?.proof
    ? [[hint.proof.cell, "chosen"], ...hint.proof.numbers.map((place): Mark => [place, "evidence"])]
    : [];
}

function lookOf(cell: number, chance: number): CellLook {
  if (cell < COVERED) return { label: `${cell}`, class: `number number-${cell}`, content: cell || "" };
  const [flag, picture] = cell === FLAG ? ["flag, ", FLAG_PICTURE] : ["", undefined];
  if (chance === 1 || cell === MINE) return { label: `${flag}mine`, class: "mine", content: picture ?? MINE_PICTURE };
  if (chance === 0) return { label: `${flag}safe`, class: "safe", content: picture ?? "✓" };
  if (Number.isNaN(chance)) return { label: `${flag}covered`, class: "covered", content: picture };
  return {
    label: `${flag}${percent(chance)}% chance of a mine`,
    class: chance < 0.6 ? "risk" : "risk high",
    style: { "--risk": `${100 * chance}%` },
    content: picture ?? percent(chance),
  };
}

type Handlers = Pick<ComponentProps<typeof Grid>, "onChoose" | "onMark" | "onKey" | "paints">;

interface BoardProps extends Handlers {
  position: Position;
  chances?: Float64Array;
  marks: Mark[];
  /** Whether the chances are those of an earlier position. */
  isStale?: boolean;
}

export function MinesBoard({ position: { width, height, cells }, chances, marks, isStale, ...handlers }: BoardProps) {
  const kinds = new Map(
    marks.flatMap(([place, kind]) => (place ? [[place[1] * width + place[0], kind] as const] : [])),
  );
  // A wide board scrolls sideways, and the cell that an answer is about must be in view.
  const named = [...kinds].findLast(([, kind]) => kind === "chosen" || kind === "advised")?.[0];
  useEffect(() => {
    const board = document.querySelector(".board.mines");
    const cell = board?.querySelector(".chosen, .advised");
    if (!board || !cell) return;
    const [outer, inner] = [board.getBoundingClientRect(), cell.getBoundingClientRect()];
    if (inner.left < outer.left || inner.right > outer.right)
      board.scrollBy(inner.left - outer.left - outer.width / 2, 0);
  }, [named]);
  const look = (x: number, y: number) => {
    const index = y * width + x;
    const cell = kinds.get(index) === "exploded" ? MINE : (cells[index] ?? COVERED);
    const plain = lookOf(cell, (chances?.length === cells.length ? chances[index] : NaN) ?? NaN);
    return { ...plain, label: `(${x},${y}): ${plain.label}`, class: `${plain.class} ${kinds.get(index) ?? ""}` };
  };
  return (
    <Grid
      label="Minesweeper board"
      class={isStale ? "mines stale" : "mines"}
      {...{ width, height, look }}
      {...handlers}
    />
  );
}

export function Legend() {
  return (
    <p class="legend mines">
      <span>
        <i class="safe">✓</i> safe
      </span>
      <span>
        <i class="ramp" /> chance of a mine, in percent
      </span>
      <span>
        <i class="mine">{MINE_PICTURE}</i> a mine for certain
      </span>
    </p>
  );
}

export function Steps({ hint }: { hint?: Hint }) {
  return (
    <ol class={hint?.proof ? "steps" : "steps none"} aria-live="polite">
      {hint?.steps.map((step) => (
        <li>{step}</li>
      ))}
    </ol>
  );
}
