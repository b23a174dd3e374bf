import type { Board } from "boardcount/go";
import {
  Card,
  Choice,
  Count,
  Heading,
  JobStatus,
  Message,
  OpenFile,
  ShortField,
  TextField,
  Workspace,
} from "../shared/controls";
import { bytesOf } from "../shared/files";
import { useAction, useJob } from "../shared/jobs";
import { GoBoard, OCCUPANTS, POINTS } from "./board";
import { counter, editor, fields, illustrator } from "./state";

function shareText(fraction: string): string {
  return Number(fraction) >= 1e-4 || Number(fraction.split("e")[0]) === 0
    ? `${(100 * Number(fraction)).toPrecision(4)}%`
    : fraction.replace(/(\.\d{3})\d*/, "$1");
}

export function GoPage() {
  const { board: text, tool, view, seed } = fields.values;
  const read = useJob(editor, [text], (calls) => calls.read(text));
  const [board, occupant] = [read.latest, OCCUPANTS.indexOf(view)];
  const count = useJob(counter, [text], read.value && ((calls) => calls.count(text)));
  const occupancy = useJob(
    illustrator,
    [text],
    read.value && occupant >= 0 ? (calls) => calls.occupancy(text) : undefined,
  );
  const drawsSample = read.value && view === "random";
  const sample = useJob(
    illustrator,
    [text, seed],
    drawsSample ? (calls) => calls.sample(text, Number(seed)) : undefined,
  );
  const [[editError, edit], [fileError, open]] = [useAction(), useAction()];

  // Edits wait their turn, so each starts from the result of the last.
  const paint = (x: number, y: number, symbol = tool) =>
    edit(editor.run(async (calls) => fields.set({ board: await calls.paint(fields.values.board, [x, y], symbol) })));
  const resize = (changes: Partial<Board>, clears = false) =>
    edit(editor.run(async (calls) => fields.set({ board: await calls.resize(fields.values.board, changes, clears) })));
  const openFile = (file: File) =>
    open(editor.run(async (calls) => fields.set({ board: await calls.textOf(await bytesOf(file)) })));

  return (
    <main>
      <Heading
        title="How many Go positions are legal?"
        lead="A position is legal if every group has a liberty. Fix some points, and the rest are counted exactly."
      >
        <div class="row">
          <OpenFile label="Open an SGF file" onOpen={openFile} />
          <Message error={fileError} />
        </div>
      </Heading>
      <Workspace
        board={
          <>
            <Choice
              label="What a click paints"
              class="tools"
              value={tool}
              options={[...POINTS].map(([symbol, [, name]]) => [symbol, name])}
              onChange={(tool) => fields.set({ tool })}
            />
            {board && (
              <GoBoard
                board={board}
                sample={sample.value}
                occupancy={occupancy.value && [occupancy.value, occupant]}
                onPaint={paint}
              />
            )}
            <p class="legend">
              A bare crossing is free: it may be empty, black or white. Off takes a point off the board. The keys X O .
              ? # paint too.
            </p>
          </>
        }
      >
        <Card title="Legal positions">
          <JobStatus job={count} label="Counting" />
          {count.value && (
            <div aria-live="polite">
              <Count count={count.value.legal} />
              <p>
                {board?.deadStones.length
                  ? "The marked stones have no liberty."
                  : `That is ${shareText(count.value.fraction)} of all ways to fill the free points.`}
              </p>
            </div>
          )}
        </Card>
        <Card title="The free points">
          <p>Show each point’s chance, in percent, of being</p>
          <Choice
            label="Show the chance of"
            value={view}
            onChange={(view) => fields.set({ view })}
            options={[
              ["empty", "Empty"],
              ["black", "Black"],
              ["white", "White"],
              ["fixed", "Hide"],
            ]}
          />
          <button
            class="primary"
            onClick={() => fields.set({ view: "random", seed: `${Math.floor(Math.random() * 1e9)}` })}
          >
            A random legal position
          </button>
          <JobStatus job={occupancy} label="Counting each point" />
          <JobStatus job={sample} label="Drawing" />
        </Card>
        <Card title="Board">
          <div class="row">
            <ShortField
              label="Width"
              value={`${board?.width ?? ""}`}
              onChange={(width) => resize({ width: Number(width) })}
            />
            <ShortField
              label="Height"
              value={`${board?.height ?? ""}`}
              onChange={(height) => resize({ height: Number(height) })}
            />
            <button onClick={() => resize({}, true)}>Clear</button>
          </div>
          <Message error={editError} />
          <TextField
            label="Paste a diagram or SGF"
            rows={5}
            value={text}
            error={read.error}
            onChange={(board) => fields.set({ board })}
          />
        </Card>
      </Workspace>
    </main>
  );
}
