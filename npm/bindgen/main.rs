//! Writes the JavaScript and the TypeScript types of WebAssembly modules. Usage: bindgen FOLDER MODULE...

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().ok_or("usage: bindgen FOLDER MODULE...")?;
    for module in arguments {
        let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(true).ts_typed_array_buffers(false);
        bindgen.omit_default_module_path(true).remove_name_section(true).generate(&folder)?;
    }
    Ok(())
}
