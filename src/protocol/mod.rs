//! The protocols in which GUIs and other programs talk to the engine.
//!
//! [`hub`] and [`dxp`] run over any reader and writer. Both need a second thread, to read while the engine thinks.
//! [`matches`] plays engines against each other over either.

mod diagram;
pub mod dxp;
mod frames;
pub mod hub;
pub mod matches;

/// The name under which the engine introduces itself.
const NAME: &str = "boardcount";

/// That name with the version, for records and for DXP.
fn own_name() -> String {
    format!("{NAME} {}", crate::VERSION)
}
