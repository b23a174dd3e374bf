import type { Piece, Side } from "boardcount/draughts";
import { useState } from "preact/hooks";
import {
  Card,
  Choice,
  Count,
  JobStatus,
  Message,
  ShortField,
  TextField,
  Workspace,
  capitalised,
} from "../common/controls";
import { type Job, useAction, useJob } from "../common/jobs";
import { DraughtsBoard, pieceName } from "./board";
import { VariantFields } from "./cards";
import { engine, fields, rules, shownLine, startFrom } from "./state";
import type { View } from "./worker";

const PIECES = (["white", "black"] as const).flatMap((side) =>
  [false, true].map((isKing): Piece => ({ side, isKing })),
);

export function Setup({ view }: { view: Job<View> }) {
  const [line, { depth }] = [shownLine(), fields.values];
  const [tool, setTool] = useState("white man");
  const [editError, act] = useAction();
  // Edits wait their turn, so each starts from the result of the last.
  const edit = (squares: number[], piece?: Piece, mover?: Side) =>
    act(rules.run(async (calls) => startFrom({ fen: await calls.edit(shownLine(), squares, piece, mover) })));

  // A count may take long, so it starts only when it is asked for, and holds until its question changes.
  const [asked, setAsked] = useState({ perft: "", probe: "" });
  const questions = { perft: JSON.stringify([line, depth]), probe: JSON.stringify(line) };
  const perft = useJob(
    engine,
    [asked.perft],
    asked.perft === questions.perft ? (calls) => calls.perft(line, Number(depth)) : undefined,
  );
  const probe = useJob(
    engine,
    [asked.probe],
    asked.probe === questions.probe ? (calls) => calls.probe(line) : undefined,
  );
  const isUntouched = line.moves.length > 0 || line.fen === "";

  return (
    <Workspace
      board={
        <>
          <Choice
            label="What a click places"
            class="tools"
            value={tool}
            onChange={setTool}
            options={[
              ...PIECES.map(pieceName).map((name) => [name, capitalised(name), <i class={`piece ${name}`} />] as const),
              ["", "Remove"],
            ]}
          />
          <Message error={editError} />
          <DraughtsBoard
            view={view}
            onPaint={(square) =>
              edit(
                [square],
                PIECES.find((piece) => pieceName(piece) === tool),
              )
            }
          />
        </>
      }
    >
      <Card title="Endgame value">
        <button class="primary" disabled={!view.value} onClick={() => setAsked({ ...asked, probe: questions.probe })}>
          Solve this ending
        </button>
        <JobStatus job={probe} label="Building tables" />
        {probe.value ? (
          <div aria-live="polite">
            <p class="verdict">
              {capitalised(view.latest?.mover ?? "")} to move: {probe.value.value.text}
            </p>
            {probe.value.best.length > 0 && <p>Best: {probe.value.best.join(", ")}</p>}
            {probe.value.withoutDrawRules.text !== probe.value.value.text && (
              <p>Without the draw rules: {probe.value.withoutDrawRules.text}</p>
            )}
            {probe.value.line.length > 0 && (
              <button
                onClick={() =>
                  fields.set({
                    mode: "analyse",
                    moves: [...line.moves, ...(probe.value?.line ?? [])].join(" "),
                    ply: `${line.moves.length}`,
                  })
                }
              >
                Step through the line
              </button>
            )}
          </div>
        ) : (
          <p class="note">Perfect play, for endings of up to four or five pieces.</p>
        )}
      </Card>
      <Card title="Perft">
        <div class="row">
          <ShortField label="Depth" value={depth} onChange={(depth) => fields.set({ depth })} />
          <button
            disabled={!view.value}
            onClick={() => setAsked({ ...asked, perft: JSON.stringify([line, fields.values.depth]) })}
          >
            Count move sequences
          </button>
        </div>
        <JobStatus job={perft} label="Counting" />
        {perft.value !== undefined && <Count count={perft.value} />}
      </Card>
      <Card title="Position">
        <VariantFields view={view.latest} />
        <div class="row">
          <Choice
            label="Side to move"
            value={view.latest?.mover ?? ""}
            onChange={(mover) => edit([], undefined, mover as Side)}
            options={[
              ["white", "White moves"],
              ["black", "Black moves"],
            ]}
          />
          <button onClick={() => edit(view.latest?.squares.map(({ square }) => square) ?? [])}>Clear</button>
          <button onClick={() => startFrom()}>Start</button>
        </div>
        {/* A blank keeps an emptied field empty, where no text at all would bring back the start position's. */}
        <TextField
          label="FEN"
          rows={3}
          value={isUntouched ? (view.latest?.fen ?? "") : line.fen.trimStart()}
          error={view.error}
          onChange={(fen) => startFrom({ fen: fen || " " })}
        />
      </Card>
    </Workspace>
  );
}
