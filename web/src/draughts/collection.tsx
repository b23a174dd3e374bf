// The games of a PDN text that the user has opened or pasted.

import type { Entry } from "boardcount/draughts";
import type { Remote } from "comlink";
import { useState } from "preact/hooks";
import { Card, JobStatus, Message, ReadingOptions, Select, TextField, namedOptions } from "../common/controls";
import { bytesOf, keepFile, keptFile } from "../common/files";
import { messageOf, useAction, useJob } from "../common/jobs";
import { useVariants } from "./cards";
import { fields, rules } from "./state";
import type { Calls } from "./worker";

/** The fields that show the game of `entry`. A bad game shows up to its fault. */
function fieldsOf(entry?: Entry) {
  const game = entry?.game ?? entry?.beforeFault;
  const { variant = "international", fen = "" } = game?.start ?? {};
  return { variant, size: "", fen, moves: game?.moves.join(" ") ?? "" };
}

/** Shows the game with this number, from 1. */
function showGame(entries: Entry[], number: number, changes: { file?: string; fileVariant?: string } = {}): void {
  fields.edit({ mode: "analyse", game: `${number}`, ply: "0", ...fieldsOf(entries[number - 1]), ...changes });
}

export function openGames(file: File): Promise<void> {
  return rules.run(async (calls) => {
    const bytes = await bytesOf(file);
    const entries = await calls.readGames(bytes);
    if (entries.length === 0) throw new Error("this text holds no game");
    showGame(entries, 1, { file: await keepFile("draughts", bytes), fileVariant: "" });
  });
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

/** A phone can paste only into a field. */
function PasteField() {
  const [[text, setText], [error, act]] = [useState(""), useAction()];
  return (
    <details>
      <summary>Paste a game</summary>
      <div class="cards">
        <TextField label="PDN text" rows={3} value={text} error={error} onChange={setText} />
        <div class="row">
          <button onClick={() => act(openGames(new File([text], "pasted")))}>Show the game</button>
        </div>
      </div>
    </details>
  );
}

export function Collection() {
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
    <Card title="Your games">
      <JobStatus job={read} label="Reading" />
      {read.status === "done" && !entries && <p>Open, drop or paste a PDN file to step through its games.</p>}
      {entries && (
        <Select label="Game" value={game} options={options} onChange={(number) => showGame(entries, Number(number))} />
      )}
      <Message error={error ?? (entry?.error && messageOf(entry.error))} />
      {entries && entry && moves !== fieldsOf(entry).moves && (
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
      {Boolean(entry?.tags.length) && (
        <details>
          <summary>Tags</summary>
          <dl class="figures">
            {entry?.tags.map(([name, value]) => (
              <>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </>
            ))}
          </dl>
        </details>
      )}
      <PasteField />
    </Card>
  );
}
