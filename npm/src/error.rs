//! Errors as JavaScript sees them.

use boardcount::{Error, ErrorKind};
use js_sys::Reflect;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const ERROR_TYPE: &str = r#"
/** What every call throws when it fails. The message names the cause and the place. */
export interface BoardcountError extends Error {
    name: "BoardcountError";
    kind: "InvalidArgument" | "Parse" | "Illegal" | "Unsupported" | "OutOfMemory" | "OutOfTime" | "Cancelled" | "Failed";
    /** The line of the input at which the error was found, counted from 1. */
    line?: number;
}"#;

/// The result of a call from JavaScript.
pub type Result<T> = std::result::Result<T, Thrown>;

/// What a failed call throws: the library's error, or whatever a callback threw.
pub struct Thrown(pub JsValue);

impl Thrown {
    /// The refusal of the argument or field `name`.
    pub fn invalid(name: &str, cause: impl std::fmt::Display) -> Self {
        Error::new(ErrorKind::InvalidArgument, cause.to_string()).at(name).into()
    }
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_name("BoardcountError");
        let line = error.line().map(|line| ("line", JsValue::from(line)));
        for (name, value) in line.into_iter().chain([("kind", format!("{:?}", error.kind()).into())]) {
            // A new error is never frozen.
            let _ = Reflect::set(&thrown, &name.into(), &value);
        }
        Self(thrown.into())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}
