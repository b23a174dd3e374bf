import { source } from "./load.js";
import init from "./wasm/mines.js";

await init(source(new URL("./wasm/mines_bg.wasm", import.meta.url)));

export * from "./wasm/mines.js";
