//! What a Hub engine says in a match, with an empty line after each answer. The games can be read again.
#![no_main]

use std::io::{self, PipeWriter, Write};

use boardcount::Bytes;
use boardcount::draughts::search::{Engine, Limits};
use boardcount::draughts::{Board, Variant};
use boardcount::protocol::hub::HubContestant;
use boardcount::protocol::matches::{EngineContestant, Match, MatchScore, Openings, Record, Referee};
use boardcount_fuzz::{TIME_LIMIT, accepted, control};

/// An engine that gives its next answer whenever it is sent something, and ends after the last.
struct Scripted<'a> {
    answers: std::str::Split<'a, &'static str>,
    output: Option<PipeWriter>,
}

impl Write for Scripted<'_> {
    fn write(&mut self, question: &[u8]) -> io::Result<usize> {
        Ok(question.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        if let (Some(answer), Some(output)) = (self.answers.next(), &mut self.output) {
            writeln!(output, "{answer}")?;
        }
        if self.answers.clone().next().is_none() {
            self.output = None;
        }
        Ok(())
    }
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (variant, (from_engine, output)) = (Variant::default(), io::pipe().unwrap());
    // An answer that is not whole would be awaited for seconds.
    let control = control().with_shared_time_limit(TIME_LIMIT);
    let script = Scripted { answers: input.split("\n\n"), output: Some(output) };
    let Some(mut peer) = accepted(HubContestant::new(from_engine, script, &variant, &[], &control)) else { return };
    let start = Board::new(variant).unwrap();
    let observer = |record: &Record, _: &MatchScore| {
        let mut board = start.clone();
        board.play_text(&record.pdn("Fuzzing").unwrap()).unwrap();
        assert!(board.history().eq(record.plies.iter().map(|ply| &ply.played)));
        Ok(())
    };
    let terms = Match { games: 2, depth: Some(1), move_limit: Some(2), ..Match::default() };
    let referee = Referee::new(terms, Openings::listed(std::slice::from_ref(&start)).unwrap(), &observer).unwrap();
    let mut engine = Engine::new();
    engine.set_table_size(Bytes(1 << 16));
    accepted(referee.play([&mut peer, &mut EngineContestant::new(engine, Limits::depth(1))], &control));
});
