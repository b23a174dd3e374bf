//! `boardcount go count` and `estimate`.

use std::path::PathBuf;

use boardcount::go::{self, Count, CountOptions, Forecast, Sizes};
use boardcount::{Control, Error, ErrorKind, Result, Size};
use itertools::Itertools;
use serde_json::{Value, json};

use super::source::BoardSource;
use super::table::{self, Index};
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
    /// Print each length and its count as a b-file of the OEIS does
    #[arg(long, alias = "bfile", conflicts_with_all = ["diagram", "border_states"])]
    b_file: bool,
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
    let mut options = CountOptions::default();
    (options.checkpoint, options.verify) = (arguments.checkpoint.clone(), arguments.verify);
    let one_size = arguments.board.size().map(|Size { width, height }| Sizes::new(width..=width, height..=height));
    if let Some(sizes) = arguments.board.range().or(one_size.as_ref().filter(|_| arguments.b_file)) {
        let index = control.cluster().together(|| b_file_index(&arguments, sizes, session))?;
        if arguments.dry_run {
            return report_forecast(go::dry_run_table(sizes, &options, control)?, output);
        }
        let counts = go::count_table(sizes, &options, control)?;
        return output.map_or(Ok(()), |session| table::report(&counts, index, arguments.verify, session));
    }
    let board = control.cluster().together(|| arguments.board.read(session))?;
    let with_hint = |error| suggest_estimate(error, arguments.board.size());
    if arguments.dry_run {
        return report_forecast(go::dry_run(&board, &options, control).map_err(with_hint)?, output);
    }
    let border_states = arguments.border_states.then(|| go::border_states(board.size(), control)).transpose()?;
    let count = go::count_with(&board, &options, control).map_err(with_hint)?;
    output.map_or(Ok(()), |session| report(&count, border_states, arguments.verify, session))
}

/// The index of the b-file, if one is wanted. Refuses options that do not go with a table.
fn b_file_index(arguments: &Arguments, sizes: &Sizes, session: &Session) -> Result<Option<Index>> {
    let refuse = |cause| Err(Error::new(ErrorKind::InvalidArgument, cause));
    if arguments.border_states {
        return refuse("--border-states takes one size, not a range");
    }
    if arguments.b_file && session.wants_json() {
        return refuse("--b-file and --json are two formats: choose one");
    }
    arguments.b_file.then(|| Index::of(sizes)).transpose()
}

fn report_forecast(forecast: Forecast, output: Option<&Session>) -> Result<()> {
    let Forecast { memory, seconds, sweeps, fits, .. } = forecast;
    let bytes = (!memory.is_saturated()).then_some(memory.0);
    let json = || json!({ "memory": bytes, "seconds": seconds, "sweeps": sweeps, "fits": fits });
    output.map_or(Ok(()), |session| session.report(json, || forecast))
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
