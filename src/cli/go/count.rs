//! `boardcount go count` and `estimate`.

use std::path::PathBuf;

use boardcount::go::{self, Count, CountOptions};
use boardcount::{Control, Error, ErrorKind, Result, Size};
use itertools::Itertools;
use serde_json::{Value, json};

use super::source::BoardSource;
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    board: BoardSource,
    /// Save the count's state in this folder, and resume from there
    #[arg(long, value_name = "DIR")]
    checkpoint: Option<PathBuf>,
    /// Confirm the count by another sweep, modulo a further prime
    #[arg(long)]
    verify: bool,
    /// Also find the "max number of border states" of Farnebäck's program, with W as the border (slow)
    #[arg(long, conflicts_with = "diagram")]
    border_states: bool,
    /// Only say what memory and time the count would take, even if it does not fit
    #[arg(long, conflicts_with = "border_states")]
    dry_run: bool,
    /// Share the count among the ranks that mpiexec started; --memory and --threads are then for each rank
    #[arg(long, conflicts_with = "border_states")]
    mpi: bool,
}

pub fn run(arguments: Arguments, session: &Session) -> Result<()> {
    session.on_cluster(arguments.mpi, |control, output| run_on_rank(arguments, session, control, output))
}

/// Only the first rank has an `output`.
fn run_on_rank(arguments: Arguments, session: &Session, control: &Control, output: Option<&Session>) -> Result<()> {
    let board = control.cluster().together(|| arguments.board.read(session))?;
    let mut options = CountOptions::default();
    (options.checkpoint, options.verify) = (arguments.checkpoint, arguments.verify);
    let with_hint = |error| suggest_estimate(error, arguments.board.size);
    if arguments.dry_run {
        let forecast = go::dry_run(&board, &options, control).map_err(with_hint)?;
        let json = || json!({ "memory": forecast.memory.0, "seconds": forecast.seconds, "sweeps": forecast.sweeps, "fits": forecast.fits });
        return output.map_or(Ok(()), |session| session.report(json, || forecast));
    }
    let border_states = arguments.border_states.then(|| go::border_states(board.size(), control)).transpose()?;
    let count = go::count_with(&board, &options, control).map_err(with_hint)?;
    output.map_or(Ok(()), |session| report(&count, border_states, arguments.verify, session))
}

/// Adds a hint to the refusal of a board that was given by its `size`.
fn suggest_estimate(error: Error, size: Option<Size>) -> Error {
    match (error.kind(), size) {
        (ErrorKind::OutOfMemory | ErrorKind::InvalidArgument, Some(size)) if go::estimate(size).is_ok() => {
            Error::new(error.kind(), format!("{error}; `boardcount go estimate {size}` gives an estimate"))
        }
        _ => error,
    }
}

fn report(count: &Count, border_states: Option<u64>, is_verified: bool, session: &Session) -> Result<()> {
    let mut fields = vec![
        ("legal", json!(count.legal.to_string())),
        ("illegal", json!(count.illegal.to_string())),
        ("fraction", json!(count.fraction().to_string())),
    ];
    fields.extend(border_states.map(|states| ("border_states", json!(states))));
    fields.extend(is_verified.then(|| ("verified", json!(true))));
    let width = fields.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let line = |(name, value): &(&str, Value)| {
        format!("{:width$}  {}", name.replace('_', " "), value.to_string().trim_matches('"'))
    };
    session.report(|| Value::from_iter(fields.iter().cloned()), || fields.iter().map(line).join("\n"))
}

pub fn estimate(size: Size, session: &Session) -> Result<()> {
    const HEADING: &str = "An estimate from an asymptotic formula, not a count:";
    /// From this shorter side on, the digits that are printed for a square are right.
    const WIDE: usize = 11;
    let estimate = go::estimate(size)?;
    if size.width.min(size.height) < WIDE {
        session.tell(format_args!("the formula is poor on narrow boards; `boardcount go count {size}` is exact"));
    }
    let (legal, fraction) = (format!("{:.8}", estimate.legal), format!("{:.8}", estimate.fraction));
    session.report(
        || json!({ "estimate": true, "legal": legal, "fraction": fraction }),
        || format!("{HEADING}\nlegal     about {legal}\nfraction  about {fraction}"),
    )
}
