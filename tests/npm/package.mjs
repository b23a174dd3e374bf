// The package as a user has it: packed, and installed in an empty folder.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const root = resolve(import.meta.dirname, "../..");
export const project = mkdtempSync(join(tmpdir(), "boardcount-"));
process.on("exit", () => rmSync(project, { recursive: true }));

writeFileSync(join(project, "package.json"), '{ "type": "module" }');
const install = ["install", "--install-links", "--offline", "--no-audit", "--silent", join(root, "target/npm")];
execFileSync("npm", install, { cwd: project });

export function load(name) {
  const file = join(project, `${name}.js`);
  writeFileSync(file, `export * from "boardcount/${name}";`);
  return import(pathToFileURL(file));
}

/** The executable's answer in JSON. */
export function native(command, input) {
  const words = [...command.split(" "), "--json"];
  return JSON.parse(execFileSync(join(root, "target/release/boardcount"), words, { cwd: root, input }));
}
