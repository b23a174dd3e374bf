//! Values that cross between JavaScript and Rust.

use std::time::Duration;

use boardcount::{BigUint, Error, ErrorKind};
use js_sys::{BigInt, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Result, Thrown};

#[wasm_bindgen]
extern "C" {
    /// A text, or the bytes of a file.
    #[wasm_bindgen(typescript_type = "string | Uint8Array | ArrayBuffer")]
    pub type Source;
}

impl Source {
    /// The bytes of the file, or the text in UTF-8.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        if let Some(text) = self.as_string() {
            Ok(text.into_bytes())
        } else if self.is_instance_of::<Uint8Array>() || self.is_instance_of::<js_sys::ArrayBuffer>() {
            Ok(Uint8Array::new(self).to_vec())
        } else {
            Err(Thrown::invalid("source", "expected a string, a Uint8Array or an ArrayBuffer"))
        }
    }

    /// The text, or the file read as UTF-8.
    pub fn text(&self) -> Result<String> {
        let message = "the file is not UTF-8: save it as plain text, in UTF-8";
        Ok(String::from_utf8(self.bytes()?).map_err(|_| Error::new(ErrorKind::Parse, message))?)
    }
}

/// Reads a number, which the argument `name` gave. wasm-bindgen's own conversion would round it or wrap it around.
pub fn number<T: DeserializeOwned>(name: &str, value: impl Into<JsValue>) -> Result<T> {
    serde_wasm_bindgen::from_value(value.into()).map_err(|cause| {
        let message = JsValue::from(cause).unchecked_into::<js_sys::Error>().message();
        Thrown::invalid(name, String::from(message))
    })
}

/// Reads the argument `name`.
pub fn decode<T: Tsify + DeserializeOwned>(name: &str, value: &Ts<T>) -> Result<T>
where
    T::JsType: Clone,
{
    number(name, value.js_value())
}

/// Reads the optional argument `name`.
pub fn decode_or_default<T: Tsify + DeserializeOwned + Default>(name: &str, value: Option<Ts<T>>) -> Result<T>
where
    T::JsType: Clone,
{
    value.map_or_else(|| Ok(T::default()), |value| decode(name, &value))
}

/// Makes a plain JavaScript object.
pub fn encode<T: Tsify + Serialize>(value: T) -> Result<Ts<T>> {
    Ok(Ts::new_unchecked(serde_wasm_bindgen::to_value(&value).map_err(|cause| Thrown(cause.into()))?))
}

/// An exact count.
pub fn big_integer(count: &BigUint) -> BigInt {
    BigInt::new(&format!("{count:#x}").into()).expect("hexadecimal digits are a number")
}

/// Reads the seconds of the field `name`.
pub fn seconds(name: &str, seconds: f64) -> Result<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|_| Thrown::invalid(name, "expected a number of seconds, from 0"))
}

/// The given seed, or else a new one that JavaScript's numbers hold exactly.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| (js_sys::Math::random() * js_sys::Number::MAX_SAFE_INTEGER) as u64)
}
