// What several of the tasks show.

import { useEffect, useRef } from "preact/hooks";
import { Card, Select, ShortField, capitalised } from "../common/controls";
import { useJob } from "../common/jobs";
import { allMoves, fields, rules, shownLine, startFrom } from "./state";
import type { View } from "./worker";

export function turnText({ mover, outcome }: View): string {
  return capitalised(outcome?.text ?? `${mover} to move`);
}

export const sizeText = ({ width, height }: View) => `${width}x${height}`;

export function useVariants(): string[] {
  return useJob(rules, [], (calls) => calls.variants()).value ?? [];
}

export function VariantFields({ view }: { view?: View }) {
  const { variant, size } = fields.values;
  const options = [...new Set([...useVariants(), variant])].map((name) => [name, capitalised(name)] as const);
  return (
    <div class="row">
      <Select
        label="Variant"
        value={variant}
        options={options}
        onChange={(variant) => startFrom({ variant, size: "" })}
      />
      <ShortField
        label="Size"
        type="text"
        placeholder={view && sizeText(view)}
        value={size}
        onChange={(size) => startFrom({ size })}
      />
    </div>
  );
}

async function save(): Promise<void> {
  const pdn = await rules.run((calls) => calls.pdn({ ...shownLine(), moves: allMoves() }));
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(new Blob([pdn])),
    download: "game.pdn",
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

export function MoveList({ view, onChoose }: { view?: View; onChoose?: (ply: number) => void }) {
  const [moves, shown, list] = [allMoves(), shownLine().moves.length, useRef<HTMLDivElement>(null)];
  useEffect(() => {
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo({ top: (current?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [shown, view]);
  if (!view || moves.length === 0) return null;
  return (
    <Card title="Moves">
      <div class="moves" ref={list}>
        {moves.map((move, index) => (
          <>
            {index % 2 === 0 && <span>{index / 2 + 1}.</span>}
            <button aria-current={index + 1 === shown} disabled={!onChoose} onClick={() => onChoose?.(index + 1)}>
              {move}
            </button>
          </>
        ))}
      </div>
      <button onClick={() => void save()}>Save the moves as PDN</button>
    </Card>
  );
}
