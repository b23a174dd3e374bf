import type { ReviewedClick } from "boardcount/mines-games";
import { useEffect } from "preact/hooks";
import { Card, JobStatus, Message, Stepper, Workspace, percent } from "../common/controls";
import { keptFile } from "../common/files";
import { useJob } from "../common/jobs";
import { Legend, MinesBoard } from "./board";
import { editor, fields, solver } from "./state";

const VERDICTS: Record<ReviewedClick["verdict"], string> = {
  first: "The first click",
  safe: "Safe for certain",
  forced: "A forced guess",
  early: "An unavoidable guess, taken early",
  needless: "A needless guess",
  blunder: "A certain mine",
};

export function Review() {
  const { file, board, click } = fields.values;
  const review = useJob(solver, [file], async (calls) => {
    const bytes = await keptFile("mines", file);
    return bytes && { bytes, ...(await calls.review(bytes)) };
  });
  const { bytes, clicks = [] } = review.value ?? {};
  const number = Math.max(1, Math.min(Number(click) || 1, clicks.length));
  const shown = clicks[number - 1];
  const before = useJob(editor, [file, number], bytes && ((calls) => calls.textBeforeClick(bytes, shown && number)));
  // The position goes into the address, which then shows it also to someone who lacks the file.
  useEffect(() => {
    if (before.value) fields.set({ board: before.value, format: "", asked: "" });
  }, [before.value]);
  const position = useJob(editor, [board], (calls) => calls.read(board)).latest;
  const odds = useJob(solver, [board], (calls) => calls.odds(board));
  const goTo = (number: number) => fields.set({ click: `${number}` });
  const guesses = [...clicks.entries()].filter(([, { risk, verdict }]) => risk > 0 && verdict !== "first");

  return (
    <Workspace
      board={
        <>
          {shown && <Stepper label="Click" step={number} first={1} last={clicks.length} onChange={goTo} />}
          {position && (
            <MinesBoard
              position={position}
              chances={odds.error ? undefined : odds.latest}
              isStale={!odds.value}
              marks={[
                [shown?.better?.[0], "advised"],
                [shown?.cell, "chosen"],
              ]}
            />
          )}
          <Legend />
        </>
      }
    >
      <Card title={shown ? `Click ${number} of ${clicks.length}` : "Replay"}>
        <JobStatus job={review} label="Reviewing" />
        <Message error={before.error ?? odds.error} />
        {review.status === "done" && !review.value && (
          <p>Drop a replay on this page, or open one: an .avf, .rmv, .mvf or .evf file.</p>
        )}
        {review.value && !shown && <p>This file holds a board, but no clicks.</p>}
        {shown && (
          <div aria-live="polite">
            <p class="verdict">{VERDICTS[shown.verdict]}</p>
            <p>
              {shown.isChord ? "A chord on" : "It opened"} ({shown.cell.join(",")}) at {shown.seconds.toFixed(2)} s
              {shown.risk > 0 && `, with a risk of ${percent(shown.risk)}%`}.
              {review.value?.state === "lost" && number === clicks.length && " It hit a mine."}
              {shown.better && ` Better was (${shown.better[0].join(",")}), at ${percent(shown.better[1])}%.`}
            </p>
          </div>
        )}
      </Card>
      {review.value && (
        <Card title="The game">
          <dl class="figures">
            <dt>Result</dt>
            <dd>{review.value.state === "playing" ? "unfinished" : review.value.state}</dd>
            <dt>3BV</dt>
            <dd>{review.value.bbbv}</dd>
            <dt>Chance of surviving its clicks</dt>
            <dd>{percent(review.value.luck)}%</dd>
          </dl>
          {review.value.warnings.map((warning) => (
            <Message error={warning} />
          ))}
          {shown && guesses.length === 0 && <p>No click was a guess.</p>}
          <div class="list">
            {guesses.map(([index, { verdict, risk }]) => (
              <button aria-current={index + 1 === number} onClick={() => goTo(index + 1)}>
                <b>{index + 1}</b> <span>{VERDICTS[verdict]}</span> {percent(risk)}%
              </button>
            ))}
          </div>
        </Card>
      )}
    </Workspace>
  );
}
