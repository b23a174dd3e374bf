import { useEffect } from "preact/hooks";
import { Card, Choice, JobStatus, Message, Workspace } from "../common/controls";
import { type Job, useJob } from "../common/jobs";
import { DraughtsBoard } from "./board";
import { MoveList, VariantFields, turnText } from "./cards";
import { allMoves, engine, fields, play, shownLine, startFrom } from "./state";
import type { View } from "./worker";

function verdictFor(side: string, view: View): string {
  if (view.mover !== side || view.outcome) return turnText(view);
  return view.moves.every((move) => move.captured.length > 0) ? "You must capture" : "Your move";
}

export function Play({ view }: { view: Job<View> }) {
  const [{ side, skill }, line] = [fields.values, shownLine()];
  const isEnginesTurn = view.value && !view.value.outcome && view.value.mover !== side;
  const reply = useJob(engine, [line, skill], isEnginesTurn ? (calls) => calls.reply(line, Number(skill)) : undefined);
  useEffect(() => {
    // An effect runs a moment late, when the user may have started another game.
    if (reply.value && JSON.stringify(shownLine()) === JSON.stringify(line)) play(reply.value);
  }, [reply.value]);
  // Taking back leads to the user's last turn.
  const pliesLeft = line.moves.length - (view.value?.mover === side ? 2 : 1);
  const takeBack = () => fields.set({ moves: line.moves.slice(0, pliesLeft).join(" "), ply: "" });
  // Where the engine has made the only move, whoever changes sides wants to make it.
  const hasEngineJustOpened = allMoves().length === 1 && view.value?.mover === side;
  const changeSide = (side: string) => fields.set(hasEngineJustOpened ? { side, moves: "", ply: "" } : { side });

  return (
    <Workspace board={<DraughtsBoard view={view} canMove={!isEnginesTurn || reply.status === "stopped"} />}>
      <Card title="This game">
        <p class="verdict" aria-live="polite">
          {view.latest && verdictFor(side, view.latest)}
        </p>
        <JobStatus job={reply} label="Thinking" />
        <div class="row">
          <button disabled={pliesLeft < 0 || !view.value} onClick={takeBack}>
            Take back
          </button>
          <button onClick={() => startFrom()}>New game</button>
        </div>
        <p class="note">
          Drag a piece, or click it and then the square where it ends. A ring marks a piece that can capture.
        </p>
      </Card>
      <Card title="Rules and opponent">
        <VariantFields view={view.latest} />
        <Message error={view.error} />
        <label class="field">
          <span>Skill: {skill} of 20</span>
          <input
            type="range"
            min={1}
            max={20}
            value={skill}
            onInput={(event) => fields.set({ skill: event.currentTarget.value })}
          />
        </label>
        <Choice
          label="Your side"
          value={side}
          onChange={changeSide}
          options={[
            ["white", "I play White"],
            ["black", "I play Black"],
          ]}
        />
      </Card>
      <MoveList view={view.latest} />
    </Workspace>
  );
}
