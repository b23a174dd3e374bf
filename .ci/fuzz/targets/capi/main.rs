//! A sequence of C API calls, with any numbers, texts and NULL handles. No call ends in an internal error, and one
//! that fails says why, writes no result and leaves its board unchanged.
#![no_main]

mod calls;
mod draughts;
mod go;
mod mines;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut feed = calls::Feed::new(input);
    match feed.byte() % 3 {
        0 => draughts::run(&mut feed),
        1 => go::run(&mut feed),
        _ => mines::run(&mut feed),
    }
});
