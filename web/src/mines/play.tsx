import type { Hint, Position } from "boardcount/mines";
import { useEffect, useState } from "preact/hooks";
import { Card, Choice, JobStatus, Select, Workspace } from "../common/controls";
import { freshSeed } from "../common/fields";
import { useJob } from "../common/jobs";
import { COVERED, FLAG, MinesBoard, Steps, marksOf } from "./board";
import { fields, solver } from "./state";

function newGame(changes: { size?: string; difficulty?: string } = {}): void {
  fields.edit({ ...changes, seed: freshSeed(), moves: "" });
}

/** Chances that show the cell of a hint as safe, and tell nothing of any other. */
function provedChances({ width, cells }: Position, hint?: Hint): Float64Array | undefined {
  if (!hint?.proof) return undefined;
  const [x, y] = hint.proof.cell;
  return Float64Array.from(cells, (_, index) => (index === y * width + x ? 0 : NaN));
}

export function Play() {
  const { size, difficulty, seed, moves: moveText } = fields.values;
  const moves = moveText.split(" ").filter(Boolean);
  useEffect(() => {
    if (!seed) fields.set({ seed: freshSeed() });
  }, [seed]);
  const setup = { size, difficulty, seed };
  const played = useJob(solver, [setup, moves], seed ? (calls) => calls.play(setup, moves) : undefined);
  const game = played.error ? undefined : played.latest;
  const [hintedText, setHintedText] = useState<string>();
  const wantsHint = game?.state === "playing" && hintedText === game.text;
  const hint = useJob(
    solver,
    [hintedText],
    wantsHint ? (calls) => calls.hint(game.text, { safeOnly: true }) : undefined,
  );
  const [tool, setTool] = useState("open");

  const move = (x: number, y: number, flags: boolean) => {
    if (game?.state !== "playing") return;
    const index = y * game.position.width + x;
    const cell = game.position.cells[index] ?? COVERED;
    const action = cell < COVERED ? "c" : flags ? "f" : "o";
    if (cell > 0 && !(cell === FLAG && !flags))
      fields.set({ moves: `${fields.values.moves} ${action}${index}`.trim() });
  };
  const minesLeft = (game?.position.mines ?? 0) - (game?.position.cells.filter((cell) => cell === FLAG).length ?? 0);
  const counter = `${minesLeft} ${minesLeft === 1 ? "mine" : "mines"} left`;
  const verdicts = { playing: counter, won: "Cleared!", lost: "That was a mine" };

  return (
    <Workspace
      board={
        <>
          <Choice
            label="What a click does"
            class="tools"
            value={tool}
            onChange={setTool}
            options={[
              ["open", "Open"],
              ["flag", "Flag"],
            ]}
          />
          {game && (
            <MinesBoard
              position={game.position}
              chances={provedChances(game.position, hint.value)}
              marks={[[game.exploded, "exploded"], ...marksOf(hint.value)]}
              onChoose={(x, y) => move(x, y, tool === "flag")}
              onMark={(x, y) => move(x, y, true)}
              onKey={(x, y, key) => {
                if (key === "f") move(x, y, true);
                return key === "f";
              }}
            />
          )}
        </>
      }
    >
      <Card title="This game">
        <JobStatus job={played} label="Dealing" />
        <p class="verdict" aria-live="polite">
          {game && verdicts[game.state]}
        </p>
        <div class="row">
          <button class="primary" disabled={game?.state !== "playing"} onClick={() => setHintedText(game?.text)}>
            Hint
          </button>
          <button disabled={moves.length === 0} onClick={() => fields.set({ moves: moves.slice(0, -1).join(" ") })}>
            Take back
          </button>
          <button
            disabled={!game}
            onClick={() => fields.edit({ mode: "odds", board: game?.text, format: "", asked: "" })}
          >
            Open in Odds
          </button>
        </div>
        <JobStatus job={hint} label="Looking for a proof" />
        <Steps hint={hint.value} />
        <p class="note">
          Cells are named (column,row). Flag, a right click or F places a flag. A click on a number with enough flags
          opens all around it.
        </p>
      </Card>
      <Card title="Another game">
        <div class="row">
          <Select
            label="Board"
            value={size}
            onChange={(size) => newGame({ size })}
            options={[
              ["beginner", "Beginner"],
              ["intermediate", "Intermediate"],
              ["expert", "Expert"],
            ]}
          />
          <Select
            label="Hardest step"
            value={difficulty}
            onChange={(difficulty) => newGame({ difficulty })}
            options={[
              ["", "Any"],
              ["single", "One number"],
              ["pair", "Two numbers"],
              ["chain", "A short chain"],
              ["cases", "Trying cases"],
              ["total", "Counting mines"],
            ]}
          />
        </div>
        <button onClick={() => newGame()}>New game</button>
      </Card>
    </Workspace>
  );
}
