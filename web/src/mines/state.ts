import { Fields } from "../common/fields";
import { JobQueue } from "../common/jobs";
import type { Calls, Reading } from "./worker";

const EXAMPLE = `16x11x34
1H100001HHHHHHHH
11100012HH2HHHHH
0000001H212HHHHH
00000011102HHHHH
11001111111H2HHH
H1113H44H2112HHH
112H4HHHH32HHHHH
123HHHHHHHHHHHHH
HHHHHHHHHHHHHHHH
HHHHHHHHHHHHHHHH
HHHHHHHHHHHHHHHH
`;

export const fields = new Fields("mines", {
  mode: "odds",
  board: EXAMPLE,
  symbols: "",
  format: "",
  /** Whether the board goes on beyond a position that has no mine total. */
  edges: "open",
  tool: "why",
  asked: "",
  file: "",
  click: "1",
  size: "intermediate",
  difficulty: "",
  seed: "",
  moves: "",
});

export function reading(): Reading {
  const { symbols, format } = fields.values;
  return { symbols, format };
}

const newWorker = () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
/** Editing has a worker of its own, so that it never waits for a count. */
export const editor = new JobQueue<Calls>(newWorker);
export const solver = new JobQueue<Calls>(newWorker);
