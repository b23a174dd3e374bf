//! A checkpoint of the Go count of 5x6, with right checksums. It is resumed, or refused by name.
#![no_main]

use boardcount::Size;
use boardcount::go::{self, Board, CountOptions};
use boardcount_fuzz::{control, resume_from};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let board = Board::new(Size::new(5, 6)).unwrap();
    let count = resume_from(&["go-count.checkpoint"], input, |folder| {
        let mut options = CountOptions::default();
        (options.checkpoint, options.verify) = (Some(folder.into()), input.len() % 2 == 1);
        go::count_with(&board, &options, &control())
    });
    assert!(count.is_none_or(|count| count.legal + count.illegal == 3u64.pow(30).into()));
});
