//! What the modules share: errors, the control of a job, and the conversion of values.

mod control;
mod error;
mod values;

pub use control::{Callback, Control, run};
pub use error::{Result, Thrown};
pub use values::{Source, argument, big_integer, decode, decode_or_default, encode, seconds, seed_or_fresh};

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

/// Prepares a module that has just been loaded.
pub fn start() {
    // A panic cannot unwind here. Without this it would reach JavaScript as a bare "unreachable".
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("internal error: {panic}"))));
    #[cfg(target_family = "wasm")]
    boardcount::set_clock(|| std::time::Duration::from_nanos((milliseconds() * 1e6) as u64));
}
