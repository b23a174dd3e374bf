//! Endgame values.

use boardcount::draughts::endgame::{self, Ruling};
use boardcount_npm::{Control, Result, encode, run};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::Board;

/// How a game ends for the side to move.
#[derive(Serialize, Tsify)]
struct Value {
    /// There is none if that takes a table which is too large.
    #[tsify(optional, type = r#""win" | "draw" | "loss""#)]
    result: Option<String>,
    /// The plies to the end of a game that is won or lost.
    #[tsify(optional)]
    plies: Option<u32>,
    /// Both in words.
    text: String,
}

impl From<Ruling> for Value {
    fn from(ruling: Ruling) -> Self {
        Self { result: ruling.result.map(|result| result.to_string()), plies: ruling.plies, text: ruling.to_string() }
    }
}

/// All that the tables say about a position.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Probe {
    /// The value under the variant's draw rules.
    value: Value,
    without_draw_rules: Value,
    /// The moves that keep the value.
    best: Vec<String>,
    /// Play to the end of a game that is won or lost.
    line: Vec<String>,
}

/// Endgame tables of any variants, built in memory as they are needed.
#[wasm_bindgen]
pub struct Tables(endgame::Tables);

#[wasm_bindgen]
impl Tables {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(endgame::Tables::in_memory())
    }

    /// The exact value of the position. One with too many pieces is refused at once.
    pub fn probe(&self, board: &Board, control: Option<Ts<Control>>) -> Result<Ts<Probe>> {
        let found = run(control, |control| self.0.adjudicate(&board.0, control))?;
        let best = found.best_moves().map(|best| board.0.move_text(best)).collect::<boardcount::Result<_>>()?;
        let (value, without_draw_rules) = (found.ruling.into(), found.without_draw_rules.into());
        encode(Probe { value, without_draw_rules, best, line: board.0.line_texts(&found.line)? })
    }
}
