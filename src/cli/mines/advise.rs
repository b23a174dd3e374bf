//! `mines advise`.

use std::fmt::{self, Display};
use std::path::PathBuf;

use boardcount::mines::{self, Candidate, Ranking};
use boardcount::{Coordinates, Result};

use super::cell_list::{write_flag_warnings, write_wrapped};
use super::position::{PositionArguments, parse_place};
use super::{grid_style, print_lines, question_control};
use crate::cli::files;
use crate::cli::json::{List, object};
use crate::cli::session::Session;

#[derive(clap::Args)]
pub struct Advise {
    #[command(flatten)]
    position: PositionArguments,
    /// Also rank this move of your own. It may be repeated
    #[arg(long, value_name = "X,Y", value_parser = parse_place)]
    cell: Vec<Coordinates>,
    /// Also draw the heat map with the candidates into this file
    #[arg(long, value_name = "FILE", value_parser = files::svg_path)]
    svg: Option<PathBuf>,
}

pub fn advise(arguments: &Advise, session: &Session) -> Result<()> {
    let (board, control) = (arguments.position.read(session)?, question_control(session));
    let ranking = mines::rank(&board, &arguments.cell, &control)?;
    if files::write_picture(arguments.svg.as_deref(), session, || ranking.picture())? {
        return Ok(());
    }
    let Ranking { advice, candidates, solution, .. } = &ranking;
    if session.wants_json() {
        let candidate_json = |&Candidate { cell, safety, win_chance, worth, .. }| {
            object! { cell: cell, safety: safety, win_chance: win_chance, worth: worth }
        };
        return session.print_json(&object! {
            cell: advice.cell,
            safety: advice.safety,
            reason: &advice.reason,
            ground: format!("{:?}", advice.ground).to_lowercase(),
            safe: &advice.safe_cells,
            win_chance: advice.win_chance,
            candidates: List(|| candidates.iter().map(candidate_json)),
        });
    }
    let text = fmt::from_fn(|f| {
        ranking.grid(grid_style()).fmt(f)?;
        write_flag_warnings(f, |finding| solution.find(finding))?;
        if candidates.len() > 1 {
            ranking.fmt(f)?;
        }
        if advice.safe_cells.is_empty() { writeln!(f, "{advice}") } else { write_wrapped(f, advice) }
    });
    print_lines(session, text)
}
