//! The other side of a DXP connection, with a line end for each NUL. The engine reaches the end, sends only messages
//! that the standard allows, and records games that can be read again.
#![no_main]

use std::io::Cursor;

use boardcount::draughts::search::{Engine, Limits};
use boardcount::draughts::{Board, Variant};
use boardcount::protocol::dxp::{DxpContestant, Event, Link, Player};
use boardcount::protocol::matches::{EngineContestant, Match, MatchScore, Openings, Record, Referee};
use boardcount::{Bytes, Control};
use boardcount_fuzz::{MEMORY, check_message};

/// Replaces the C library's sleep. The link's pause between two messages would leave ten inputs a second.
#[cfg(target_os = "linux")]
#[unsafe(no_mangle)]
extern "C" fn clock_nanosleep(_clock: i32, _flags: i32, _duration: *const u8, _left: *mut u8) -> i32 {
    0
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut engine = Engine::new();
    engine.set_table_size(Bytes(1 << 16));
    let (start, control) =
        (Board::new(Variant::default()).unwrap(), Control::new().with_threads(1).with_memory(MEMORY));
    let check_record = |record: &Record| {
        let mut board = start.clone();
        board.play_text(&record.pdn("Fuzzing").unwrap()).unwrap();
        assert!(board.history().eq(record.plies.iter().map(|ply| &ply.played)));
    };
    let mut observer = |event: Event<'_>| {
        match event {
            Event::Game(record) => check_record(record),
            Event::Refusal(error) => check_message(&error.to_string()),
            _ => {}
        }
        Ok(())
    };
    let messages: Vec<_> = input.iter().map(|byte| if *byte == b'\n' { 0 } else { *byte }).collect();
    let mut output = Vec::new();
    let mut link = Link::new(Cursor::new(messages), &mut output, &mut observer).unwrap();
    if input.starts_with(b"Afollower") {
        let terms = Match { games: 2, clock: "60".parse().ok(), move_limit: Some(3), ..Match::default() };
        let observer = |record: &Record, _: &MatchScore| {
            check_record(record);
            Ok(())
        };
        let referee = Referee::new(terms, Openings::generated(start.clone(), 4, 0), &observer).unwrap();
        let (mut own, mut peer) = (EngineContestant::new(engine, Limits::depth(1)), DxpContestant::new(link));
        referee.play([&mut own, &mut peer], &control).unwrap_or_else(|error| check_message(&error.to_string()));
    } else {
        Player::new(Variant::default(), engine, Limits::depth(1), &control).unwrap().follow(&mut link).unwrap();
        drop(link);
    }
    for message in String::from_utf8(output).unwrap().split_terminator('\0') {
        let is_printable = message.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        assert!(is_printable && message.len() <= 127 && message.starts_with(['R', 'A', 'M', 'E', 'C', 'K']));
    }
});
