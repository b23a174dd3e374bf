//! `mines advise`.

use boardcount::Result;
use boardcount::mines::{self, Advice, Percent, Point, Points};
use serde::Serialize;

use super::grid::Grid;
use super::position::Position;
use super::report::flag_warnings;
use crate::cli::session::Session;

#[derive(Serialize)]
struct AdviceJson {
    cell: Point,
    safety: f64,
    reason: String,
    ground: String,
    safe: Vec<Point>,
    win_chance: Option<f64>,
}

pub fn advise(position: &Position, session: &Session) -> Result<()> {
    let (board, control) = (position.read()?, session.control());
    let advice = mines::advise(&board, &control)?;
    if session.wants_json() {
        let Advice { cell, safety, reason, ground, safe_cells: safe, win_chance, .. } = advice;
        let ground = format!("{ground:?}").to_lowercase();
        return session.print_json(&AdviceJson { cell, safety, reason, ground, safe, win_chance });
    }
    let solution = mines::solve(&board, &control)?;
    let is_guess = advice.safe_cells.is_empty();
    let mut lines = vec![Grid { solution: &solution, chosen: is_guess.then_some(advice.cell) }.to_string()];
    lines.extend(flag_warnings(&solution));
    lines.push(if is_guess {
        format!("Guess {}, which is {} safe.\n{}", Points(&[advice.cell]), Percent(advice.safety), advice.reason)
    } else {
        format!("Open {}: safe in every layout.", Points(&advice.safe_cells))
    });
    session.print(lines.join("\n"))
}
