//! `boardcount go sample`.

use boardcount::go::{Board, Sampler};
use boardcount::{Bytes, Control, Error, ErrorKind, Result};
use serde_json::{Value, json};

use super::source::BoardSource;
use crate::cli::options::fresh_seed;
use crate::cli::session::Session;

/// The most text that a point takes, which is in SGF, and the bytes that a sample takes beside its points.
const BYTES_PER_POINT: u64 = 4;
const BYTES_PER_SAMPLE: u64 = 192;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    board: BoardSource,
    /// How many positions to draw
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The same seed gives the same positions [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// Print SGF games in the place of diagrams
    #[arg(long)]
    sgf: bool,
}

pub fn run(arguments: Arguments, session: &Session) -> Result<()> {
    let (board, control) = (arguments.board.read()?, session.control());
    let text = |position: &Board| if arguments.sgf { position.to_sgf() } else { Ok(position.to_string()) };
    // A board that SGF cannot hold is refused before any work.
    text(&board)?;
    let seed = arguments.seed.unwrap_or_else(fresh_seed);
    let mut sampler = Sampler::new(&board, seed)?;

    if session.wants_json() {
        require_room_for_all(&board, arguments.count, &control)?;
        let mut samples = Vec::new();
        sampler.draw_many(arguments.count, &control, |position| text(&position).map(|text| samples.push(text)))?;
        return session.print_json(&Value::from_iter([("seed", json!(seed)), ("samples", samples.into())]));
    }
    if arguments.seed.is_none() {
        session.tell(format_args!("seed {seed}"));
    }
    let (mut gap, between) = ("", if arguments.sgf { "" } else { "\n" });
    sampler.draw_many(arguments.count, &control, |position| {
        session.print(format_args!("{}{}", std::mem::replace(&mut gap, between), text(&position)?))
    })
}

/// One JSON object is printed only when it is complete.
fn require_room_for_all(board: &Board, count: u64, control: &Control) -> Result<()> {
    let needed = Bytes(count.saturating_mul(BYTES_PER_SAMPLE + BYTES_PER_POINT * board.size().area() as u64));
    let budget = control.memory();
    if needed.0 <= budget.0 {
        return Ok(());
    }
    let cause = format!("{count} samples in JSON need {needed} of memory, but the budget is {budget}");
    Err(Error::new(ErrorKind::OutOfMemory, format!("{cause}; without --json each is printed as it comes")))
}
