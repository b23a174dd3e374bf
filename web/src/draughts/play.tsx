import { useEffect } from "preact/hooks";
import { Card, Choice, JobStatus, Message, Workspace } from "../common/controls";
import { type Job, useJob } from "../common/jobs";
import { DraughtsBoard } from "./board";
import { MoveList, VariantFields, turnText } from "./cards";
import { engine, fields, play, shownLine, startFrom } from "./state";
import type { View } from "./worker";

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

  return (
    <Workspace board={<DraughtsBoard view={view} canMove={!isEnginesTurn || reply.status === "stopped"} />}>
      <Card title="This game">
        <p class="verdict" aria-live="polite">
          {view.latest && (view.latest.mover === side && !view.latest.outcome ? "Your move" : turnText(view.latest))}
        </p>
        <JobStatus job={reply} label="Thinking" />
        <div class="row">
          <button disabled={pliesLeft < 0 || !view.value} onClick={takeBack}>
            Take back
          </button>
          <button onClick={() => startFrom()}>New game</button>
        </div>
        <p class="note">Drag a piece, or click it and then the square where it ends. Captures are compulsory.</p>
      </Card>
      <Card title="Rules and opponent">
        <VariantFields />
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
          onChange={(side) => fields.set({ side })}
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
