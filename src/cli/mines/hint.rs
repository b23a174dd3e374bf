//! `mines hint`.

use std::fmt;
use std::path::PathBuf;

use boardcount::mines::{self, Cell, Edges, HintOptions, Proof};
use boardcount::{Coordinates, Result};
use serde::Serialize;

use super::cell_list::{WRONG_FLAGS, write_cells};
use super::position::{PositionArguments, parse_place};
use super::{grid_style, print_lines, question_control};
use crate::cli::files;
use crate::cli::json::object;
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Hint {
    #[command(flatten)]
    position: PositionArguments,
    /// Prove this cell [default: the easiest certain one that is not a flagged mine]
    #[arg(long, value_name = "X,Y", value_parser = parse_place)]
    cell: Option<Coordinates>,
    /// Choose only among the safe cells
    #[arg(long, conflicts_with = "cell")]
    safe: bool,
    /// The sides on which the board goes on: open, closed, or a list like left,top [default: any, unless there is a
    /// mine total]
    #[arg(long, value_name = "SIDES")]
    edges: Option<Edges>,
    /// Also draw the position with the proof's cells into this file
    #[arg(long, value_name = "FILE", value_parser = files::svg_path)]
    svg: Option<PathBuf>,
}

#[derive(Serialize)]
struct HintJson<'a, P> {
    #[serde(flatten)]
    proof: P,
    wrong_flags: &'a [Coordinates],
}

pub fn hint(arguments: &Hint, session: &Session) -> Result<()> {
    let options = HintOptions { cell: arguments.cell, safe_only: arguments.safe, edges: arguments.edges };
    let hint = mines::hint(&arguments.position.read(session)?, &options, &question_control(session))?;
    if files::write_picture(arguments.svg.as_deref(), session, || hint.picture())? {
        Ok(())
    } else if session.wants_json() {
        let proof = proof_json(hint.proof(), hint.steps(), |place| place, |place| place);
        session.print_json(&HintJson { proof, wrong_flags: hint.wrong_flags() })
    } else {
        let remarks = fmt::from_fn(|f| {
            if hint.board().mines().is_none() && arguments.edges.is_none() {
                writeln!(
                    f,
                    "This allows for cells beyond each edge. --edges names the cut ones, like left,top, or closed."
                )?;
            }
            if hint.proof().is_none() && hint.board().mines().is_none() && hint.board().cells().contains(&Cell::Flag) {
                writeln!(f, "The flags count as covered cells. --trust-flags takes them as mines.")?;
            }
            write_cells(f, WRONG_FLAGS, hint.wrong_flags().iter().copied())
        });
        print_lines(session, format_args!("{}{hint}{remarks}", hint.grid(grid_style())))
    }
}

/// A proof, or with none the `steps` that say why. The functions give the JSON of a cell and of a number.
pub fn proof_json<P: Copy, J: Serialize>(
    proof: Option<&Proof<P>>,
    steps: &[String],
    cell: impl Fn(P) -> J,
    number: impl Fn(P) -> J,
) -> impl Serialize {
    object! {
        cell: proof.map(|proof| cell(proof.cell)),
        is_mine: proof.map(|proof| proof.is_mine),
        numbers: proof.iter().flat_map(|proof| &proof.numbers).copied().map(number).collect::<Vec<_>>(),
        uses_total: proof.is_some_and(|proof| proof.uses_total),
        difficulty: proof.map(|proof| proof.difficulty.to_string()),
        steps: steps,
    }
}
