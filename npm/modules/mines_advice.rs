//! `boardcount/mines-advice`: the best move in a Minesweeper position.

#[path = "mines_position.rs"]
mod position;

use boardcount::mines;
use boardcount_npm::{Control, Result, encode, run};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use position::{Place, Position, board};

fn main() {
    boardcount_npm::start();
}

/// The move to make.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Advice {
    cell: Place,
    /// The chance that the cell is safe.
    safety: f64,
    /// All safe cells. It is empty if the move is a guess.
    safe: Vec<Place>,
    /// The chance of winning, if a search of all play has found it.
    #[tsify(optional)]
    win_chance: Option<f64>,
    reason: String,
}

/// Finds the best move. The position needs a mine total.
#[wasm_bindgen]
pub fn advise(position: Ts<Position>, control: Option<Ts<Control>>) -> Result<Ts<Advice>> {
    let board = board(&position)?;
    let mines::Advice { cell, safety, safe_cells, win_chance, reason, .. } =
        run(control, |control| mines::advise(&board, control))?;
    encode(Advice { cell, safety, safe: safe_cells, win_chance, reason })
}
