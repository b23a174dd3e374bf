import { source } from "./load.js";
import init from "./wasm/mines-advice.js";

await init(source(new URL("./wasm/mines-advice_bg.wasm", import.meta.url)));

export * from "./wasm/mines-advice.js";
