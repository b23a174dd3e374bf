//! The budgets and the callbacks of a job.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use boardcount::Bytes;
use js_sys::Function;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::{Result, Thrown, decode_or_default, encode, seconds};

/// The last argument of every call that may take long.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Control {
    /// The seconds after which the job fails.
    time_limit: Option<f64>,
    /// The bytes that the job may use. One that needs more is refused.
    memory: Option<u64>,
    /// Called about ten times a second. Returning `false` cancels the job.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "(progress: Progress) => unknown")]
    on_progress: JsValue,
}

/// How far a job has come.
#[derive(Serialize, Tsify)]
struct Progress {
    /// What the job is doing, in a few words.
    stage: String,
    /// The share of that which is done, from 0 to 1, if that is known.
    #[tsify(optional)]
    share: Option<f64>,
    /// Something to tell the user once, such as the time that a long run will take.
    #[tsify(optional)]
    note: Option<String>,
}

/// A caller's function that can end a job, by returning `false` or by throwing.
pub struct Callback {
    function: Option<Function>,
    thrown: OnceLock<JsValue>,
}

impl Callback {
    /// The function that the field `name` holds, if any.
    pub fn new(name: &str, value: JsValue) -> Result<Self> {
        let function = (!value.is_null_or_undefined()).then(|| value.dyn_into()).transpose();
        let function = function.map_err(|_| Thrown::invalid(name, "expected a function"))?;
        Ok(Self { function, thrown: OnceLock::new() })
    }

    /// Calls the function, if there is one, with what `argument` makes.
    pub fn call<T: Tsify + Serialize>(&self, argument: impl FnOnce() -> Result<T>) -> ControlFlow<()>
    where
        T::JsType: Clone,
    {
        let Some(function) = &self.function else { return ControlFlow::Continue(()) };
        let argument = argument().and_then(encode).map_err(JsValue::from);
        match argument.and_then(|argument| function.call1(&JsValue::UNDEFINED, &argument.js_value())) {
            Ok(answer) if answer.as_bool() != Some(false) => return ControlFlow::Continue(()),
            Ok(_) => {}
            Err(thrown) => drop(self.thrown.set(thrown)),
        }
        ControlFlow::Break(())
    }

    /// Throws again what the function threw.
    pub fn rethrow(self) -> Result<()> {
        self.thrown.into_inner().map_or(Ok(()), |thrown| Err(Thrown(thrown)))
    }
}

/// Runs `job` under the caller's `control`.
pub fn run<T>(
    control: Option<Ts<Control>>,
    job: impl FnOnce(&boardcount::Control<'_>) -> boardcount::Result<T>,
) -> Result<T> {
    let given = decode_or_default("control", control)?;
    let on_progress = Callback::new("onProgress", given.on_progress)?;
    let result = job(&library_control(given.time_limit, given.memory, &on_progress)?);
    on_progress.rethrow()?;
    Ok(result?)
}

fn library_control(
    time_limit: Option<f64>,
    memory: Option<u64>,
    callback: &Callback,
) -> Result<boardcount::Control<'_>> {
    let mut control = boardcount::Control::new();
    if let Some(limit) = time_limit {
        control = control.with_shared_time_limit(seconds("timeLimit", limit)?);
    }
    if let Some(memory) = memory {
        control = control.with_memory(Bytes(memory));
    }
    if callback.function.is_some() {
        control = control.with_progress(|progress| {
            let share = (progress.total > 0).then(|| progress.done as f64 / progress.total as f64);
            callback.call(|| Ok(Progress { stage: progress.stage.into(), share, note: progress.note.map(Into::into) }))
        });
    }
    Ok(control)
}
