import { defineConfig } from "@playwright/test";
import { execFileSync } from "node:child_process";

const PORT = 27540;

export default defineConfig({
  testDir: "tests",
  outputDir: "../target/web-tests",
  reporter: "list",
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    // The page is in a folder of a plain file server, as it may be for users.
    baseURL: `http://127.0.0.1:${PORT}/web/`,
    viewport: { width: 1280, height: 800 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    },
  },
  webServer: {
    command: `python3 -m http.server ${PORT} --bind 127.0.0.1 --directory ../target`,
    url: `http://127.0.0.1:${PORT}/web/`,
    stderr: "ignore",
  },
});
