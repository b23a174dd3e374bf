/** What wasm-bindgen's `init` takes, for the module at `url`. Bundlers see no import of Node's here. */
export function source(url) {
  const files = url.protocol === "file:" ? globalThis.process?.getBuiltinModule?.("node:fs") : undefined;
  return { module_or_path: files ? files.readFileSync(url) : url };
}
