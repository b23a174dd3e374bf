import type { Board } from "boardcount/go";
import type { Remote } from "comlink";
import {
  Card,
  Choice,
  Count,
  Heading,
  JobStatus,
  Message,
  OpenFile,
  ReadingOptions,
  Select,
  ShortField,
  TextField,
  Workspace,
  namedOptions,
} from "../common/controls";
import { freshSeed } from "../common/fields";
import { bytesOf } from "../common/files";
import { useAction, useJob } from "../common/jobs";
import { GoBoard, OCCUPANTS, POINTS } from "./board";
import { counter, editor, fields, illustrator, reading } from "./state";
import type { Calls } from "./worker";

function shareText(fraction: string): string {
  return Number(fraction) >= 1e-4 || Number(fraction.split("e")[0]) === 0
    ? `${(100 * Number(fraction)).toPrecision(4)}%`
    : fraction.replace(/(\.\d{3})\d*/, "$1");
}

export function GoPage() {
  const { board: written, format, game, tool, view, seed } = fields.values;
  const read = useJob(editor, [written, reading()], (calls) => calls.read(written, reading()));
  const [board, text, occupant] = [read.latest, read.value?.text ?? "", OCCUPANTS.indexOf(view)];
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
  const replace = (change: (calls: Remote<Calls>, text: string) => Promise<string> | string, file?: File) =>
    editor.run(async (calls) => {
      const { text } = await calls.read(file ? await bytesOf(file) : fields.values.board, reading());
      fields.edit({ board: await change(calls, text), format: "", game: "" });
    });
  const paint = (x: number, y: number, symbol = tool) =>
    edit(replace((calls, text) => calls.paint(text, [x, y], symbol)));
  const resize = (changes: Partial<Board>, clears = false) =>
    edit(replace((calls, text) => calls.resize(text, changes, clears)));
  const openFile = (file: File) => open(replace((_, text) => text, file));
  const describe = (fraction: string) => {
    if (board?.deadStones.length) return "The marked stones have no liberty.";
    if (!board?.points.includes("?")) return "No point is free, and this position is legal.";
    return `That is ${shareText(fraction)} of all ways to fill the free points.`;
  };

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
              ? # paint too.{sample.value && " A green dot marks a stone that you have fixed."}
            </p>
          </>
        }
      >
        <Card title="Legal positions">
          <JobStatus job={count} label="Counting" />
          {count.value && (
            <div aria-live="polite">
              <Count count={count.value.legal} />
              <p>{describe(count.value.fraction)} </p>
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
          <button class="primary" onClick={() => fields.set({ view: "random", seed: freshSeed() })}>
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
            value={written}
            error={read.error}
            onChange={(board) => fields.edit({ board })}
          />
          <ReadingOptions error={read.error ?? fileError}>
            <Select
              label="Format"
              value={format}
              options={namedOptions("Any", ["plain", "csv", "sgf", "sensei", "gnugo", "leela", "katago", "sgfmill"])}
              onChange={(format) => fields.set({ format })}
            />
            <ShortField label="Game" placeholder="1" value={game} onChange={(game) => fields.set({ game })} />
          </ReadingOptions>
        </Card>
      </Workspace>
    </main>
  );
}
