import { Fields } from "../common/fields";
import { JobQueue } from "../common/jobs";
import type { Calls, Reading } from "./worker";

const EXAMPLE = `?????????
?????????
??????O??
?????????
????X????
?????????
??X??????
?????????
?????????
`;

export const fields = new Fields("go", { board: EXAMPLE, format: "", game: "", tool: "X", view: "fixed", seed: "1" });

export function reading(): Reading {
  const { format, game } = fields.values;
  return { format, game };
}

const newWorker = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
/** Each has a worker of its own, so that editing and pictures never wait for a count. */
export const editor = new JobQueue<Calls>(newWorker);
export const counter = new JobQueue<Calls>(newWorker);
export const illustrator = new JobQueue<Calls>(newWorker);
