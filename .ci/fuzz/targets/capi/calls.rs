//! Arguments drawn from the input, and the checks that every call gets.

use std::ffi::{CStr, CString};
use std::mem::MaybeUninit;
use std::ptr;

use boardcount::capi::control::boardcount_control;
use boardcount::capi::results::{boardcount_text, boardcount_text_get};
use boardcount::capi::status::*;
use boardcount_fuzz::{MEMORY, TIME_LIMIT, check_message};

pub type Output<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// What is left of the input. Past its end it gives zeroes.
pub struct Feed<'a>(std::slice::Iter<'a, u8>);

impl<'a> Feed<'a> {
    pub fn new(input: &'a [u8]) -> Self {
        Self(input.iter())
    }

    /// The number of the next call, until the input ends.
    pub fn call(&mut self, calls: u8) -> Option<u8> {
        self.0.next().map(|byte| byte % calls)
    }

    pub fn byte(&mut self) -> u8 {
        self.0.next().copied().unwrap_or(0)
    }

    /// Mostly a number below `usual`, and sometimes one at the edge of a type.
    pub fn number(&mut self, usual: u32) -> u32 {
        const EDGES: [u32; 8] = [255, 256, 257, 65_535, 65_536, 1 << 31, u32::MAX - 1, u32::MAX];
        let byte = self.byte();
        EDGES.get(usize::from(!byte)).copied().unwrap_or(u32::from(byte) % usual)
    }

    /// One of `samples`, or any bytes.
    pub fn text(&mut self, samples: &[&CStr]) -> CString {
        match samples.get(usize::from(self.byte()) % (samples.len() + 1)) {
            Some(sample) => (*sample).into(),
            None => CString::new(self.0.by_ref().copied().take_while(|byte| *byte != 0).collect::<Vec<_>>()).unwrap(),
        }
    }

    /// Tight budgets, and now and then a setting that must be refused.
    pub fn control(&mut self) -> boardcount_control {
        let mut control: boardcount_control = options();
        (control.threads, control.memory, control.time_limit) = (1, MEMORY.0, TIME_LIMIT.as_secs_f64());
        match self.byte() {
            simd @ 240..246 => control.simd = u32::from(simd - 240),
            246 => control.threads = 3,
            247 => control.memory = 1 << (self.byte() % 24),
            248 => control.time_limit = [1e-9, -1.0, f64::NAN][usize::from(self.byte() % 3)],
            249 => control.size = 3,
            _ => {}
        }
        control
    }
}

/// A struct of options at its defaults.
pub fn options<T>() -> T {
    let mut options = MaybeUninit::<T>::zeroed();
    // SAFETY: every struct of options starts with its size, and is valid as zeroes.
    unsafe {
        options.as_mut_ptr().cast::<u32>().write(size_of::<T>() as u32);
        options.assume_init()
    }
}

/// Whether a call succeeded.
#[track_caller]
pub fn succeeds(status: boardcount_status) -> bool {
    if status != BOARDCOUNT_OK {
        // SAFETY: the message is never NULL.
        let message = unsafe { CStr::from_ptr(boardcount_last_error()) }.to_str().unwrap();
        assert_ne!(status, BOARDCOUNT_INTERNAL_ERROR, "{message}");
        check_message(message);
    }
    status == BOARDCOUNT_OK
}

/// The handle that a call makes. Dropping it does what its `_free` function does.
pub fn handle<T>(call: impl FnOnce(Output<*mut T>) -> boardcount_status) -> Option<Box<T>> {
    let mut output = MaybeUninit::new(ptr::null_mut());
    let is_made = succeeds(call(Some(&mut output)));
    // SAFETY: the pointer is the NULL from above, or a new handle.
    unsafe {
        assert_eq!(output.assume_init().is_null(), !is_made);
        is_made.then(|| Box::from_raw(output.assume_init()))
    }
}

/// The value that a call writes.
pub fn value<T>(call: impl FnOnce(Output<T>) -> boardcount_status) -> Option<T> {
    let mut output = MaybeUninit::uninit();
    // SAFETY: a call that succeeds writes its output.
    succeeds(call(Some(&mut output))).then(|| unsafe { output.assume_init() })
}

/// The text that a call makes.
pub fn text(call: impl FnOnce(Output<*mut boardcount_text>) -> boardcount_status) -> Option<CString> {
    // SAFETY: the text is lent for as long as its handle lives.
    handle(call).map(|text| unsafe { CStr::from_ptr(boardcount_text_get(Some(&text))) }.into())
}

/// The items that a call puts in a buffer of `capacity`.
pub fn items<T>(capacity: u32, call: impl FnOnce(*mut T, usize, Output<usize>) -> boardcount_status) -> Vec<T> {
    let capacity = capacity.min(4096) as usize;
    let mut buffer = Vec::with_capacity(capacity);
    let length = value(|length| call(buffer.as_mut_ptr(), capacity, length)).unwrap_or(0);
    assert!(length <= capacity);
    // SAFETY: the call has written that many.
    unsafe { buffer.set_len(length) };
    buffer
}
