//! Minesweeper positions as plain objects, for all of its modules.

use boardcount::Size;
use boardcount::mines::{self, Board};
use boardcount_npm::{Result, decode};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
/** A cell, from 0 at the top left. */
export type Place = [x: number, y: number];
/** A kind of reasoning, the easiest first. */
export type Difficulty = "single" | "pair" | "chain" | "cases" | "total";"#;

pub type Place = boardcount::Coordinates;

/// What a cell shows, besides the numbers 0 to 8.
#[wasm_bindgen]
pub enum Cell {
    /// Not opened.
    Covered = 9,
    /// Flagged. A flag is an opinion, so it counts as covered.
    Flag = 10,
    /// A mine that is taken on trust.
    Mine = 11,
}

/// What the player sees.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Position {
    width: usize,
    height: usize,
    /// The mine total, flagged mines included, if it is known.
    #[tsify(optional)]
    mines: Option<usize>,
    /// Row by row: a number from 0 to 8, or a `Cell`.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    cells: Vec<u8>,
}

impl From<&Board> for Position {
    fn from(board: &Board) -> Self {
        let code = |cell: &mines::Cell| match *cell {
            mines::Cell::Revealed(number) => number,
            mines::Cell::Covered => Cell::Covered as u8,
            mines::Cell::Flag => Cell::Flag as u8,
            mines::Cell::Mine => Cell::Mine as u8,
        };
        let Size { width, height } = board.size();
        Self { width, height, mines: board.mines(), cells: board.cells().iter().map(code).collect() }
    }
}

/// In this form the compiler vectorises it. The library refuses the numbers that no cell can show.
fn cell_of(code: u8) -> mines::Cell {
    let covered = if code == Cell::Flag as u8 { mines::Cell::Flag } else { mines::Cell::Covered };
    let covered = if code == Cell::Mine as u8 { mines::Cell::Mine } else { covered };
    if (Cell::Covered as u8..=Cell::Mine as u8).contains(&code) { covered } else { mines::Cell::Revealed(code) }
}

pub fn board(position: &Ts<Position>) -> Result<Board> {
    let Position { width, height, mines, cells } = decode("position", position)?;
    let cells = cells.iter().map(|code| cell_of(*code));
    Ok(Board::from_cells(Size::new(width, height), mines, cells.collect())?)
}
