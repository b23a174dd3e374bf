import { source } from "./load.js";
import init from "./wasm/go.js";

await init(source(new URL("./wasm/go_bg.wasm", import.meta.url)));

export * from "./wasm/go.js";
