// The file that a user has opened is too large for the address. It is kept in the browser, and the address names it.

import { get, set } from "idb-keyval";
import type { Game } from "./fields";

const LARGEST_FILE = 50 << 20;
const LONGEST_TEXT = 200 << 10;

interface Kept {
  id: string;
  bytes: Uint8Array;
}

const inMemory = new Map<Game, Kept>();

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LARGEST_FILE) throw new Error(`the page reads files of up to ${LARGEST_FILE >> 20} MB`);
  return new Uint8Array(await file.arrayBuffer());
}

/** The text of a file that is to be edited in a field, and so kept in the address. */
export function textOf(bytes: Uint8Array): string {
  if (bytes.length > LONGEST_TEXT) throw new Error(`the page reads a position of up to ${LONGEST_TEXT >> 10} kB`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("this is neither a replay nor text in UTF-8. The page does not read pictures", { cause });
  }
}

/** Keeps `bytes` in place of the game's last file, and returns an ID that tells nothing about them. */
export async function keepFile(game: Game, bytes: Uint8Array): Promise<string> {
  const kept = { id: Date.now().toString(36), bytes };
  inMemory.set(game, kept);
  // Where the browser forbids storage, the file lasts until a reload.
  await set(`boardcount.${game}`, kept).catch(() => undefined);
  return kept.id;
}

/** The file with this ID. Someone who follows a shared link does not have it. */
export async function keptFile(game: Game, id: string): Promise<Uint8Array | undefined> {
  const kept = inMemory.get(game) ?? (await get<Kept>(`boardcount.${game}`).catch(() => undefined));
  return kept?.id === id ? kept.bytes : undefined;
}
