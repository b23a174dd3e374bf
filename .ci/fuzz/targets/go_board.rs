//! A Go diagram. It can be written and read again, and its count is 0 just if it has a dead stone.
#![no_main]

use boardcount::go::{self, Board};
use boardcount_fuzz::{accepted, control};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(board) = accepted(text.parse::<Board>()) else { return };
    assert_eq!(board.to_string().parse(), Ok(board.clone()));
    if let Some(count) = accepted(go::count(&board, &control())) {
        assert_eq!(count.legal.bits() > 0, board.is_legal());
    }
});
