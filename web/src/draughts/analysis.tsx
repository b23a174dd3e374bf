import type { Entry } from "boardcount/draughts";
import type { Remote } from "comlink";
import { Card, JobStatus, Message, ReadingOptions, Select, Stepper, Workspace, namedOptions } from "../common/controls";
import { keptFile } from "../common/files";
import { type Job, messageOf, useAction, useJob } from "../common/jobs";
import { DraughtsBoard } from "./board";
import { MoveList, turnText, useVariants } from "./cards";
import { allMoves, engine, fields, play, rules, shownLine } from "./state";
import type { Calls, View } from "./worker";

const SHOWN_PLIES = 8;

/** The fields that show the game of `entry`. A bad game shows as the usual start. */
function fieldsOf(entry?: Entry) {
  const { variant = "international", fen = "" } = entry?.game?.start ?? {};
  return { variant, size: "", fen, moves: entry?.game?.moves.join(" ") ?? "" };
}

/** Shows the game with this number, from 1. */
export function showGame(
  entries: Entry[],
  number: number,
  changes: { file?: string; fileVariant?: string } = {},
): void {
  fields.edit({ mode: "analyse", game: `${number}`, ply: "0", ...fieldsOf(entries[number - 1]), ...changes });
}

async function readKeptGames(calls: Remote<Calls>, variant: string): Promise<Entry[] | undefined> {
  const bytes = await keptFile("draughts", fields.values.file);
  return bytes && calls.readGames(bytes, variant || undefined);
}

function titleOf({ tags, error }: Entry, number: number): string {
  const tag = (wanted: string) => tags.find(([name]) => name.toLowerCase() === wanted)?.[1];
  const players = [tag("white"), tag("black")].filter(Boolean).join(" – ");
  return `${number}. ${players || (tag("event") ?? "Untitled")}${error ? " (has an error)" : ""}`;
}

function Collection() {
  const { file, game, fileVariant, moves } = fields.values;
  const read = useJob(rules, [file, fileVariant], (calls) => readKeptGames(calls, fileVariant));
  const [variants, [error, act]] = [useVariants(), useAction()];
  const readAs = (fileVariant: string) =>
    act(
      rules.run(async (calls) =>
        showGame((await readKeptGames(calls, fileVariant)) ?? [], Number(game) || 1, { fileVariant }),
      ),
    );
  const [entries, entry] = [read.value, read.value?.[Number(game) - 1]];
  const options = entries?.map((entry, index) => [`${index + 1}`, titleOf(entry, index + 1)] as const) ?? [];
  return (
    <Card title="From a file">
      <JobStatus job={read} label="Reading" />
      {read.status === "done" && !entries && (
        <p>Drop a PDN file on this page, or open one, to step through its games.</p>
      )}
      {entries && (
        <Select label="Game" value={game} options={options} onChange={(number) => showGame(entries, Number(number))} />
      )}
      <Message error={error ?? (entry?.error && messageOf(entry.error))} />
      {entries && entry?.game && moves !== fieldsOf(entry).moves && (
        <button onClick={() => showGame(entries, Number(game))}>Back to the file’s game</button>
      )}
      {read.latest && (
        <ReadingOptions error={entry?.error && messageOf(entry.error)}>
          <Select
            label="Variant"
            value={fileVariant}
            options={namedOptions("As the file says", variants)}
            onChange={readAs}
          />
        </ReadingOptions>
      )}
      {Boolean(entry?.game?.pliesBeforeSetup) && <p>The game is shown from the last position that it sets up.</p>}
      <dl class="figures">
        {entry?.tags.map(([name, value]) => (
          <>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </>
        ))}
      </dl>
    </Card>
  );
}

export function Analysis({ view }: { view: Job<View> }) {
  const line = shownLine();
  const search = useJob(engine, [line], view.value?.moves.length ? (calls) => calls.analyse(line) : undefined);
  const goTo = (ply: number) => fields.set({ ply: `${ply}` });
  return (
    <Workspace
      board={
        <>
          <DraughtsBoard view={view} canMove />
          <Stepper label="Ply" step={line.moves.length} first={0} last={allMoves().length} onChange={goTo} />
        </>
      }
    >
      <Card title="Best lines">
        <Message error={view.error} />
        <p class="verdict">{view.latest && turnText(view.latest)}</p>
        <div class="list lines">
          {search.value?.lines.map(({ moves, scoreText }) => (
            <button onClick={() => moves[0] && play(moves[0])}>
              <b>{scoreText}</b> <span>{moves.slice(0, SHOWN_PLIES).join(" ")}</span>
            </button>
          ))}
        </div>
        <p class="note">Scores are in men, for the side to move. {search.value && `Depth ${search.value.depth}.`}</p>
        <JobStatus job={search} label="Searching" />
      </Card>
      <MoveList view={view.latest} onChoose={goTo} />
      <Collection />
    </Workspace>
  );
}
