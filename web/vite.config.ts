import { resolve } from "node:path";
import { defineConfig } from "vite";

const target = resolve(import.meta.dirname, "../target");

export default defineConfig({
  // Relative links work in any folder of any file server.
  base: "./",
  resolve: { alias: [{ find: /^boardcount\/([\w-]+)$/, replacement: `${target}/npm/$1.js` }] },
  worker: { format: "es" },
  // Translated for older browsers, `light-dark()` would no longer follow the page's own switch.
  build: { outDir: `${target}/web`, emptyOutDir: true, cssTarget: ["chrome123", "firefox120", "safari17.5"] },
});
