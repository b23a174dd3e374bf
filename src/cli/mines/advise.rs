//! `mines advise`.

use boardcount::Result;
use boardcount::mines::{self, Percent, Points};
use serde_json::json;

use super::grid::Grid;
use super::position::Position;
use super::report::flag_warnings;
use crate::cli::session::Session;

pub fn advise(position: &Position, session: &Session) -> Result<()> {
    let (board, control) = (position.read()?, session.control());
    let advice = mines::advise(&board, &control)?;
    if session.wants_json() {
        return session.print(json!({
            "cell": advice.cell,
            "safety": advice.safety,
            "reason": advice.reason,
            "ground": format!("{:?}", advice.ground).to_lowercase(),
            "safe": advice.safe_cells,
            "win_chance": advice.win_chance,
        }));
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
