//! A variant and move text. Refused text changes nothing; an accepted game can be written and played again.
#![no_main]

use boardcount_fuzz::{accepted, affordable, board_and_text};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((start, text)) = board_and_text(input) else { return };
    if let Some(read) = accepted(start.parse_move(text)) {
        assert!(start.legal_moves().unwrap().contains(&read));
    }
    let mut board = start.clone();
    if accepted(board.play_text(text)).is_none() {
        return assert_eq!((board.key(), board.history().len()), (start.key(), 0));
    }
    let (end, line): (_, Vec<_>) = (board.key(), board.history().copied().collect());
    while board.undo().is_some() {}
    let Some(texts) = affordable(board.line_texts(&line)) else { return };
    if affordable(board.play_text(&texts.join(" "))).is_some() {
        assert!(board.key() == end && board.history().eq(&line));
    }
});
