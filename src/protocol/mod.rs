//! The protocols in which GUIs and other programs talk to the engine.
//!
//! Each keeps its messages apart from its dialogue, and runs over any reader and writer.

mod diagram;
pub mod dxp;
mod frames;
pub mod hub;

/// The name under which the engine introduces itself.
const NAME: &str = "boardcount";
