//! `boardcount draughts verify`.

use std::time::Duration;

use boardcount::draughts::{Difference, MAX_VERIFY_DEPTH, VerifyOptions};
use boardcount::{Error, ErrorKind, Result};
use serde_json::json;

use super::generator::ExternalGenerator;
use super::position::{DuplicatesArgument, PositionArguments};
use crate::cli::options::parse_seconds;
use crate::cli::session::Session;

const CONTRACT: &str = "\
The command reads one FEN on each line of its input. For each it prints and flushes one line: the legal moves, \
separated by blanks, in any order. An empty line means that there is none.

  W:W28,45:B5,K33   ->   28x39
  W:W46,50:B1       ->   46-41 50-44 50-45

Write a capture as start and end (28x39), with its path (4x27x38x15), or as start, end and captured squares \
(4x15x13x20x32). To have the playing of a move checked too, add = and the FEN after it: 28x39=B:W39,45:B5.";

#[derive(clap::Args)]
#[command(after_help = CONTRACT)]
pub struct Arguments {
    /// Compare every position whose moves count in a perft of this depth
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_VERIFY_DEPTH)))]
    depth: u32,
    /// The shell command that runs your generator
    #[arg(long, value_name = "COMMAND")]
    engine: String,
    /// How many generated positions to try as well, rich in long, circular and crowning captures
    #[arg(long, value_name = "N", default_value_t = VerifyOptions::default().generated)]
    generated: u32,
    /// The seed of the generated positions
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How long to wait for each answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    patience: Duration,
    #[command(flatten)]
    duplicates: DuplicatesArgument,
    #[command(flatten)]
    position: PositionArguments,
}

pub fn run(arguments: &Arguments, session: &Session) -> Result<()> {
    let board = arguments.position.board(session)?;
    let &Arguments { depth, generated, seed, patience, .. } = arguments;
    let options = VerifyOptions { depth, duplicates: arguments.duplicates.get(), generated, seed };
    let control = session.control();
    let mut generator = ExternalGenerator::start(&arguments.engine, patience, &control)?;
    let verdict = board.verify_remote(&options, &control, &mut generator)?;
    generator.finish();

    let fields = |found: &Difference| json!({ "fen": found.fen, "missing": found.missing, "extra": found.extra });
    let mut object = verdict.finding.as_ref().map_or(json!({}), |finding| {
        let mut object = fields(&finding.difference);
        object["moves"] = json!(finding.moves.clone().unwrap_or_default());
        object["generated"] = json!(finding.moves.is_none());
        object["reduced"] = fields(finding.reduced.as_ref().unwrap_or(&finding.difference));
        object
    });
    object["agrees"] = json!(verdict.finding.is_none());
    object["positions"] = json!(verdict.positions);
    session.report(|| object, || &verdict)?;
    verdict.finding.map_or(Ok(()), |_| Err(Error::new(ErrorKind::Failed, "the generators disagree")))
}
