import type { Place, Position } from "boardcount/mines";
import type { Remote } from "comlink";
import {
  Card,
  Choice,
  JobStatus,
  Message,
  ReadingOptions,
  Select,
  ShortField,
  TextField,
  Workspace,
  namedOptions,
} from "../common/controls";
import { useAction, useJob } from "../common/jobs";
import { COVERED, FLAG, FLAG_PICTURE, Legend, MinesBoard, Steps, marksOf } from "./board";
import { editor, fields, reading, solver } from "./state";
import type { Calls } from "./worker";

const NUMBERS = ["0", "1", "2", "3", "4", "5", "6", "7", "8"];
const KEYS = new Map<string, number>([
  ...NUMBERS.map((number) => [number, Number(number)] as const),
  ...["h", "backspace", "delete"].map((key) => [key, COVERED] as const),
  ["f", FLAG],
]);

export function Odds() {
  const { board, tool, asked, symbols, format } = fields.values;
  const parsed = useJob(editor, [board, reading()], (calls) => calls.read(board, reading()));
  const [position, text] = [parsed.latest, parsed.value?.text ?? ""];
  const edges = position && position.mines === undefined ? fields.values.edges : undefined;
  const odds = useJob(solver, [text, edges], text ? (calls) => calls.odds(text, edges) : undefined);
  const cell = asked ? (asked.split(",").map(Number) as Place) : undefined;
  const hasSafeCell = odds.value?.includes(0);
  const asksWhy = odds.value && (cell ?? hasSafeCell);
  const hint = useJob(
    solver,
    [text, edges, asked],
    asksWhy ? (calls) => calls.hint(text, { cell, edges, safeOnly: !cell }) : undefined,
  );
  const mustGuess = hasSafeCell === false && !edges && odds.value?.some((chance) => chance < 1);
  const advice = useJob(solver, [text], mustGuess ? (calls) => calls.advise(text) : undefined);
  const [editError, act] = useAction();

  // Edits wait their turn, so each starts from the result of the last.
  const edit = (change: (calls: Remote<Calls>, text: string) => Promise<string>) =>
    act(
      editor.run(async (calls) => {
        const { text } = await calls.read(fields.values.board, reading());
        fields.edit({ board: await change(calls, text), format: "", asked: "" });
      }),
    );
  const paint = (x: number, y: number, value: number) => edit((calls, text) => calls.paint(text, [x, y], value));
  const reshape = (changes: Partial<Position>, clears = false) =>
    edit((calls, text) => calls.reshape(text, changes, clears));
  const cellAt = (x: number, y: number) => position?.cells[y * position.width + x] ?? COVERED;
  const choose = (x: number, y: number) => {
    if (tool !== "why") paint(x, y, Number(tool));
    else fields.set({ asked: cellAt(x, y) >= COVERED ? `${x},${y}` : "" });
  };
  const type = (x: number, y: number, key: string) => {
    const value = KEYS.get(key);
    if (value !== undefined) paint(x, y, value);
    return value !== undefined;
  };
  const count = (chance: number) => odds.value?.filter((each) => each === chance).length;

  return (
    <Workspace
      board={
        <>
          <Choice
            label="What a click does"
            class="tools"
            value={tool}
            onChange={(tool) => fields.set({ tool })}
            options={[
              ["why", "Ask why"],
              [`${COVERED}`, "Cover"],
              [`${FLAG}`, "Flag", FLAG_PICTURE],
              ...NUMBERS.map((number) => [number, number] as const),
            ]}
          />
          {position && (
            <MinesBoard
              position={position}
              chances={odds.error || odds.status === "stopped" ? undefined : odds.latest}
              isStale={!odds.value && !odds.error}
              marks={[[advice.value?.cell, "advised"], [cell, "chosen"], ...marksOf(hint.value)]}
              paints={tool !== "why"}
              onChoose={choose}
              onMark={(x, y) => paint(x, y, cellAt(x, y) === FLAG ? COVERED : FLAG)}
              onKey={type}
            />
          )}
          <Legend />
        </>
      }
    >
      <Card title="The next move">
        <JobStatus job={odds} label="Counting" />
        {odds.value && (
          <p class="verdict">
            {count(0)} safe, {count(1)} certain {count(1) === 1 ? "mine" : "mines"}
          </p>
        )}
        {edges && (
          <>
            <p>Give the number of mines to see the odds of the other cells. Without it, the position is</p>
            <Choice
              label="The position is"
              value={edges}
              onChange={(edges) => fields.set({ edges })}
              options={[
                ["open", "Part of a board"],
                ["closed", "A whole board"],
              ]}
            />
          </>
        )}
        <JobStatus job={advice} label="Weighing the guesses" />
        {advice.value && <p>{advice.value.reason}</p>}
        <JobStatus job={hint} label="Looking for a proof" />
        <Steps hint={hint.value} />
        <p class="note">
          {tool === "why" ? "Click a covered cell to ask about it." : "Click or drag to paint."} On the board, the keys
          0 to 8, F and H paint too.
        </p>
      </Card>
      <Card title="Position">
        <div class="row">
          <ShortField
            label="Width"
            value={`${position?.width ?? ""}`}
            onChange={(width) => reshape({ width: Number(width) })}
          />
          <ShortField
            label="Height"
            value={`${position?.height ?? ""}`}
            onChange={(height) => reshape({ height: Number(height) })}
          />
          <ShortField
            label="Mines"
            value={`${position?.mines ?? ""}`}
            placeholder="?"
            onChange={(mines) => reshape({ mines: mines ? Number(mines) : undefined })}
          />
          <button onClick={() => reshape({}, true)}>Clear</button>
        </div>
        <Message error={editError} />
        <TextField
          label="Paste or type a position"
          rows={7}
          value={board}
          error={parsed.error}
          onChange={(board) => fields.edit({ board, asked: "" })}
        />
        <ReadingOptions error={parsed.error}>
          <ShortField
            label="Symbols"
            type="text"
            placeholder="#=covered,.=0"
            value={symbols}
            onChange={(symbols) => fields.set({ symbols })}
          />
          <Select
            label="Format"
            value={format}
            options={namedOptions("Any", ["mine", "minesweepr", "grid", "printed"])}
            onChange={(format) => fields.set({ format })}
          />
        </ReadingOptions>
      </Card>
    </Workspace>
  );
}
