import { Card, JobStatus, Message, Stepper, Workspace, capitalised } from "../common/controls";
import { type Job, useJob } from "../common/jobs";
import { DraughtsBoard } from "./board";
import { MoveList, sizeText, turnText } from "./cards";
import { Collection } from "./collection";
import { allMoves, engine, fields, play, shownLine } from "./state";
import type { View } from "./worker";

const SHOWN_PLIES = 8;

export function Analysis({ view }: { view: Job<View> }) {
  const line = shownLine();
  const search = useJob(engine, [line], view.value?.moves.length ? (calls) => calls.analyse(line) : undefined);
  const goTo = (ply: number) => fields.set({ ply: `${ply}` });
  const flip = () => fields.set({ side: fields.values.side === "black" ? "white" : "black" });
  return (
    <Workspace
      board={
        <>
          <DraughtsBoard view={view} canMove />
          <Stepper label="Ply" step={line.moves.length} first={0} last={allMoves().length} onChange={goTo} />
          <p class="caption">
            {view.latest && `${capitalised(line.variant.split(",")[0] ?? "")}, ${sizeText(view.latest)}`}
            <button onClick={flip}>Flip the board</button>
          </p>
        </>
      }
    >
      <Collection />
      <Card title="Best lines">
        <Message error={view.error} />
        <p class="verdict">{view.latest && turnText(view.latest)}</p>
        <div class="list lines">
          {search.value?.lines.map(({ moves, scoreText }) => (
            <button onClick={() => moves[0] && play(moves[0])}>
              <b>{scoreText}</b>
              <span>{moves.slice(0, SHOWN_PLIES).map((move) => [" ", <span>{move}</span>])}</span>
            </button>
          ))}
        </div>
        <p class="note">Scores are in men, for the side to move. {search.value && `Depth ${search.value.depth}.`}</p>
        <JobStatus job={search} label="Searching" />
      </Card>
      <MoveList view={view.latest} onChoose={goTo} />
    </Workspace>
  );
}
