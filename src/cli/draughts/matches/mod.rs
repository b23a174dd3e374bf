//! `boardcount draughts match`, and what it shares with `boardcount dxp`.

mod arguments;
mod engines;
pub mod log;
pub mod socket;

use boardcount::Result;
use boardcount::draughts::endgame::Tables;
use boardcount::protocol::matches::{Match, MatchScore, Record, Referee, Sprt};
use serde_json::json;

use crate::cli::session::Session;
pub use arguments::Arguments;
use engines::Engines;
use log::{Log, score_json};

pub fn run(arguments: &Arguments, session: &Session) -> Result<()> {
    let (terms, openings) = (arguments.terms()?, arguments.openings(session)?);
    let tables = arguments.table_draw.as_ref().map(Tables::open).transpose()?;
    if let Some(count) = openings.count().filter(|count| *count < terms.games.div_ceil(2) as usize) {
        session.tell(format_args!("the openings repeat after game {}", 2 * count));
    }
    let engines = Engines::new(&arguments.engines, *openings.variant(), &terms, arguments.concurrency, session)?;
    let log = Log::new(arguments.pdn.clone(), "Engine match", session)?;
    let observer = |record: &Record, score: &MatchScore| {
        let ratio = terms.sprt.map(|test| format!(", LLR {:.2}", test.log_likelihood_ratio(score)));
        log.note_game(record, format_args!("{score}{}", ratio.unwrap_or_default()))
    };
    let referee = Referee::new(terms, openings, &observer)?.with_tables(tables)?;
    // Ctrl-C must end the match and not the process, so that the score is printed.
    session.catch_interrupt();
    let played = referee.side_by_side(arguments.concurrency.into(), || engines.play(&referee));
    if played.is_ok() || referee.score().games() > 0 {
        report(&referee, &terms, session)?;
    }
    played
}

fn report(referee: &Referee<'_>, terms: &Match, session: &Session) -> Result<()> {
    let score = referee.score();
    let verdict = referee.verdict().map_or("undecided", |has_passed| if has_passed { "passed" } else { "failed" });
    let json = || {
        let mut object = score_json(&score);
        if let Some(test) = terms.sprt {
            object["sprt"] =
                json!({ "result": verdict, "llr": test.log_likelihood_ratio(&score), "bounds": test.bounds() });
        }
        object
    };
    let test_line = |test: Sprt| {
        let (ratio, [fails, passes]) = (test.log_likelihood_ratio(&score), test.bounds());
        format!("\nSPRT      {verdict}: LLR {ratio:.2}, with the bounds {fails:.2} and {passes:.2}")
    };
    session.report(json, || {
        let ([low, high], [first, second]) = (score.elo_interval(), score.seconds_a_move());
        let MatchScore { pairs, forfeits: [by_first, by_second], .. } = score;
        format!(
            "score     {score}, in {} games\nElo       {:+.1} (95% confidence: {low:+.1} to {high:+.1})\n\
             pairs     {pairs:?}, from two losses to two wins\nforfeits  {by_first} and {by_second}\n\
             a move    {first:.3} s and {second:.3} s{}",
            score.games(),
            score.elo(),
            terms.sprt.map(test_line).unwrap_or_default()
        )
    })
}
