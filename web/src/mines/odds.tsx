import type { Place, Position } from "boardcount/mines";
import { Card, Choice, JobStatus, Message, ShortField, TextField, Workspace } from "../shared/controls";
import { useAction, useJob } from "../shared/jobs";
import { COVERED, FLAG, FLAG_PICTURE, Legend, MinesBoard, Steps, marksOf } from "./board";
import { editor, fields, solver } from "./state";

const NUMBERS = ["0", "1", "2", "3", "4", "5", "6", "7", "8"];
const KEYS = new Map<string, number>([
  ...NUMBERS.map((number) => [number, Number(number)] as const),
  ...["h", "backspace", "delete"].map((key) => [key, COVERED] as const),
  ["f", FLAG],
]);

export function Odds() {
  const { board, tool, asked } = fields.values;
  const parsed = useJob(editor, [board], (calls) => calls.parse(board));
  const [position, isValid] = [parsed.latest, parsed.value !== undefined];
  const odds = useJob(solver, [board], isValid ? (calls) => calls.odds(board) : undefined);
  const cell = asked ? (asked.split(",").map(Number) as Place) : undefined;
  const hasSafeCell = odds.value?.includes(0);
  const asksWhy = odds.value && (cell ?? hasSafeCell);
  const hint = useJob(
    solver,
    [board, asked],
    asksWhy ? (calls) => calls.hint(board, { cell, safeOnly: !cell }) : undefined,
  );
  const mustGuess = hasSafeCell === false && position?.mines !== undefined && odds.value?.some((chance) => chance < 1);
  const advice = useJob(solver, [board], mustGuess ? (calls) => calls.advise(board) : undefined);
  const [editError, act] = useAction();

  // Edits wait their turn, so each starts from the result of the last.
  const paint = (x: number, y: number, value: number) =>
    act(
      editor.run(async (calls) =>
        fields.set({ board: await calls.paint(fields.values.board, [x, y], value), asked: "" }),
      ),
    );
  const reshape = (changes: Partial<Position>, clears = false) =>
    act(
      editor.run(async (calls) =>
        fields.set({ board: await calls.reshape(fields.values.board, changes, clears), asked: "" }),
      ),
    );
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
        {odds.value && position?.mines === undefined && (
          <p>Give the number of mines to see the odds of the other cells.</p>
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
          onChange={(board) => fields.set({ board, asked: "" })}
        />
      </Card>
    </Workspace>
  );
}
