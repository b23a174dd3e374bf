// Prints the seconds of a task of the npm package. Usage: npm.mjs mines POSITIONS | perft DEPTH | search NODES

import { readFileSync } from "node:fs";

const [task, argument] = process.argv.slice(2);
const module = await import(`../../target/npm/${task === "mines" ? "mines" : "draughts"}.js`);

/** The best time of each job, in whole rounds. The first rounds let the module be compiled fully. */
function printBestTimes(rounds, jobs) {
  const best = jobs.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      job();
      best[index] = Math.min(best[index], (performance.now() - start) / 1000);
    }
  }
  console.log(best.join("\n"));
}

if (task === "mines") {
  const positions = readFileSync(argument, "utf8")
    .trim()
    .split("\n\n")
    .map((text) => module.parse(text));
  printBestTimes(
    100,
    positions.map((position) => () => module.probabilities(position)),
  );
} else {
  const [board, engine, size] = [new module.Board(), new module.Engine(), Number(argument)];
  printBestTimes(3, [
    () => (task === "perft" ? board.perft(size, { hash: 0 }) : engine.search(board, { nodes: size })),
  ]);
}
