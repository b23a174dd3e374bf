import { source } from "./load.js";
import init from "./wasm/draughts.js";

await init(source(new URL("./wasm/draughts_bg.wasm", import.meta.url)));

export * from "./wasm/draughts.js";
