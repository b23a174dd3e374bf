//! Threads, budgets, progress and cancelling.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ops::ControlFlow;
use std::time::Duration;

use super::boundary::{c_string, give, guard, options, refuse_reserved, required};
use super::status::boardcount_status;
use crate::error::{bail, error};
use crate::{Bytes, CancelToken, Control, Progress, Result, SimdLevel};

/// SIMD level: the best that the CPU has. The others are upper bounds; results are the same at every level.
pub const BOARDCOUNT_SIMD_BEST: u32 = 0;
/// SIMD level: SSE2 on x86-64, NEON on aarch64.
pub const BOARDCOUNT_SIMD_BASELINE: u32 = 1;
/// SIMD level: x86-64-v2.
pub const BOARDCOUNT_SIMD_SSE4: u32 = 2;
/// SIMD level: x86-64-v3.
pub const BOARDCOUNT_SIMD_AVX2: u32 = 3;
/// SIMD level: AVX-512.
pub const BOARDCOUNT_SIMD_AVX512: u32 = 4;

/// The seconds of a time limit that is never met, but that a clock can still add.
const FOR_EVER: f64 = 1e9;

/// A flag with which any thread, or a signal handler, can stop running jobs.
pub struct boardcount_cancel(CancelToken);

/// How far a job has come.
#[repr(C)]
pub struct boardcount_progress {
    /// The units of work done in this stage.
    pub done: u64,
    /// The units of work in this stage, or 0 if that is unknown.
    pub total: u64,
    /// What the job is doing, in a few words.
    pub stage: *const c_char,
    /// Something to tell the user once, such as what a long run will take. Usually NULL.
    pub note: *const c_char,
}

/// Receives a job's progress about ten times a second.
pub type boardcount_progress_callback =
    Option<unsafe extern "C" fn(user: *mut c_void, progress: *const boardcount_progress) -> i32>;

/// Options that every long job takes.
#[repr(C)]
pub struct boardcount_control {
    /// sizeof(boardcount_control).
    pub size: u32,
    /// The most threads to use, the calling one included. Default: one for each core.
    pub threads: u32,
    /// The memory budget in bytes. Default: three quarters of what the process may use.
    pub memory: u64,
    /// The seconds after which the job fails with BOARDCOUNT_OUT_OF_TIME. Default: the job's own, mostly none.
    /// INFINITY lifts any limit.
    pub time_limit: f64,
    /// A BOARDCOUNT_SIMD value.
    pub simd: u32,
    /// Leave at 0.
    pub reserved: u32,
    /// A token that stops the job. It must outlive the call.
    pub cancel: *const boardcount_cancel,
    /// Receives the progress.
    pub on_progress: boardcount_progress_callback,
    /// Passed to on_progress.
    pub progress_user: *mut c_void,
}

/// A callback's `user` pointer.
#[derive(Clone, Copy)]
pub(super) struct User(pub *mut c_void);

// SAFETY: the library never reads the pointer, and hands it back only on the calling thread.
unsafe impl Send for User {}
// SAFETY: as for `Send`.
unsafe impl Sync for User {}

impl User {
    /// A closure that named the field would capture only the pointer, which is not `Send`.
    pub(super) fn pointer(self) -> *mut c_void {
        self.0
    }
}

/// What a callback's return value asks for.
pub(super) fn flow(answer: i32) -> ControlFlow<()> {
    if answer == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// Reads a caller's control.
///
/// # Safety
/// `control` is NULL or follows the header's rules.
pub(super) unsafe fn read_control(control: *const boardcount_control) -> Result<Control<'static>> {
    // SAFETY: the caller's promise; every field takes any bytes.
    let given = unsafe { options(control, "control") }?;
    refuse_reserved(given.reserved, "control")?;
    let mut control = Control::new().with_threads(given.threads as usize).with_simd(match given.simd {
        BOARDCOUNT_SIMD_BASELINE => SimdLevel::Baseline,
        BOARDCOUNT_SIMD_SSE4 => SimdLevel::Sse4,
        BOARDCOUNT_SIMD_AVX2 => SimdLevel::Avx2,
        BOARDCOUNT_SIMD_AVX512 | BOARDCOUNT_SIMD_BEST => SimdLevel::Avx512,
        other => bail!(InvalidArgument, "control->simd is {other}, which is no BOARDCOUNT_SIMD value"),
    });
    if given.memory != 0 {
        control = control.with_memory(Bytes(given.memory));
    }
    if given.time_limit != 0.0 {
        let limit = Duration::try_from_secs_f64(given.time_limit.clamp(f64::MIN, FOR_EVER));
        control =
            control.with_time_limit(limit.map_err(|cause| error!(InvalidArgument, "control->time_limit: {cause}"))?);
    }
    // SAFETY: the token is NULL or a live handle.
    if let Some(cancel) = unsafe { given.cancel.as_ref() } {
        control = control.with_cancel(cancel.0.clone());
    }
    if let Some(callback) = given.on_progress {
        let user = User(given.progress_user);
        control = control.with_progress(move |&Progress { stage, done, total, note }| {
            let (stage, note) = (c_string(stage), note.map(c_string));
            let note = note.as_ref().map_or(std::ptr::null(), |note| note.as_ptr());
            // SAFETY: the caller's own function, on the calling thread, with pointers that outlive the call.
            flow(unsafe { callback(user.pointer(), &boardcount_progress { done, total, stage: stage.as_ptr(), note }) })
        });
    }
    Ok(control)
}

/// Makes a token that is not cancelled.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_cancel_new(cancel: Option<&mut MaybeUninit<*mut boardcount_cancel>>) -> boardcount_status {
    guard(|| {
        give(required(cancel, "cancel")?, boardcount_cancel(CancelToken::new()));
        Ok(())
    })
}

/// Stops every job that holds the token, now and until it is reset. Safe in any thread or signal handler.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_cancel_request(cancel: Option<&boardcount_cancel>) {
    cancel.inspect(|cancel| cancel.0.cancel());
}

/// Makes the token usable for another job.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_cancel_reset(cancel: Option<&boardcount_cancel>) {
    cancel.inspect(|cancel| cancel.0.reset());
}

/// Frees a token.
#[unsafe(no_mangle)]
pub extern "C" fn boardcount_cancel_free(cancel: Option<Box<boardcount_cancel>>) {
    drop(cancel);
}
