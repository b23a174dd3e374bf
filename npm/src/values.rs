//! Values that cross between JavaScript and Rust.

use std::cell::Cell;
use std::time::Duration;

use boardcount::{BigUint, Error, ErrorKind};
use js_sys::{BigInt, Object, Reflect, Uint8Array};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde::de::value::MapDeserializer;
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

/// Reads the argument `name`. wasm-bindgen's own conversions would round or wrap a number, and trap on a wrong text.
pub fn argument<T: DeserializeOwned>(name: &str, value: impl Into<JsValue>) -> Result<T> {
    serde_wasm_bindgen::from_value(value.into()).map_err(|cause| refusal(name, cause))
}

/// The refusal of the value `name`, without serde's names for types.
fn refusal(name: &str, cause: serde_wasm_bindgen::Error) -> Thrown {
    let message = String::from(JsValue::from(cause).unchecked_into::<js_sys::Error>().message());
    let expected = message.rsplit(',').next().filter(|_| message.starts_with("invalid"));
    let message = match expected.map_or(&*message, str::trim_start) {
        "expected u16" | "expected u32" | "expected u64" | "expected usize" => "expected a whole number, from 0",
        "expected isize" => "expected a whole number",
        "expected f64" => "expected a number",
        "expected byte array" => "expected a Uint8Array",
        other => other,
    };
    Thrown::invalid(name, message)
}

/// Reads the argument `name`, which has a type of its own.
pub fn decode<T: Tsify + DeserializeOwned>(name: &str, value: &Ts<T>) -> Result<T>
where
    T::JsType: Clone,
{
    argument(name, value.js_value())
}

/// Reads the optional object `name`, field by field, so that an unknown or a wrong one is named.
pub fn decode_or_default<T: Tsify + DeserializeOwned + Default>(name: &str, value: Option<Ts<T>>) -> Result<T>
where
    T::JsType: Clone,
{
    let Some(value) = value.map(|value| value.js_value()) else { return Ok(T::default()) };
    let object = Object::try_from(&value).ok_or_else(|| Thrown::invalid(name, "expected an object"))?;
    let place = Cell::new(String::new());
    let fields = Object::keys(object).into_iter().filter_map(|key| {
        let (value, key) = (Reflect::get(object, &key).ok().filter(|value| !value.is_undefined())?, key.as_string()?);
        place.set(format!("{name}.{key}"));
        Some((key, serde_wasm_bindgen::Deserializer::from(value)))
    });
    T::deserialize(MapDeserializer::new(fields)).map_err(|cause| refusal(&place.take(), cause))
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
