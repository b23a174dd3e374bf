import { source } from "./load.js";
import init from "./wasm/mines-games.js";

await init(source(new URL("./wasm/mines-games_bg.wasm", import.meta.url)));

export * from "./wasm/mines-games.js";
