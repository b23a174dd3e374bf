//! What a match reads: a clock, the bounds of an SPRT and a file of openings, each on its own lines in that order.
#![no_main]

use boardcount::Bytes;
use boardcount::draughts::ReadOptions;
use boardcount::draughts::search::{Engine, Limits};
use boardcount::protocol::matches::{EngineContestant, Match, MatchScore, Openings, Record, Referee, Sprt};
use boardcount_fuzz::{accepted, affordable, control};

fn contestant() -> EngineContestant {
    let mut engine = Engine::new();
    engine.set_table_size(Bytes(1 << 16));
    EngineContestant::new(engine, Limits::depth(1))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(3, |byte| *byte == b'\n');
    let mut line = || String::from_utf8_lossy(parts.next().unwrap_or_default());
    let (clock, sprt) = (accepted(line().parse()), accepted(line().parse::<Sprt>()));
    let file = parts.next().unwrap_or_default();
    let Some(openings) = accepted(Openings::read(file, &ReadOptions::default(), &control())) else { return };
    let terms = Match { games: 2, clock, depth: Some(1), move_limit: Some(1), ..Match::default() };
    let observer = |record: &Record, score: &MatchScore| {
        assert!(sprt.is_none_or(|sprt| !sprt.log_likelihood_ratio(score).is_nan()));
        record.pdn("Fuzzing").map(drop)
    };
    if let Some(referee) = accepted(Referee::new(terms, openings, &observer)) {
        affordable(referee.play([&mut contestant(), &mut contestant()], &control()));
    }
});
