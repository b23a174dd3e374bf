// The worker's side of a job queue.

import { expose } from "comlink";

export interface Progress {
  stage: string;
  share?: number;
}

export type Report = { isReady: true } | { progress: Progress } | { interim: unknown };

function report(message: Report): void {
  postMessage(message);
}

/** The control that every long call gets. */
export const control = { onProgress: (progress: Progress) => report({ progress }) };

/** Shows a result while the job goes on. */
export function showInterim(interim: unknown): void {
  report({ interim });
}

export function serve(calls: object): void {
  expose(calls);
  report({ isReady: true });
}

/** The page draws an element for each cell. */
export function checkDrawable({ width, height }: { width: number; height: number }): void {
  const MOST_CELLS = 10_000;
  if (width * height > MOST_CELLS) {
    throw new Error(`the page draws up to ${MOST_CELLS} cells, and ${width}x${height} has more: use the command line`);
  }
}

/** Runs `job`. If that needs too much memory, `reason` comes before the library's figures. */
export function ifTooLarge<T>(reason: string, job: () => T): T {
  try {
    return job();
  } catch (error) {
    if (!(error instanceof Error && "kind" in error && error.kind === "OutOfMemory")) throw error;
    throw new Error(`${reason} (${error.message})`, { cause: error });
  }
}

/** Gives `object` to `use`, and then frees its memory. */
export function borrow<O extends { free(): void }, T>(object: O, use: (object: O) => T): T {
  try {
    return use(object);
  } finally {
    object.free();
  }
}
