//! The odds of a position, and its proofs.

use boardcount::mines::{self, Edges};
use boardcount_npm::{Control, Result, big_integer, decode_or_default, encode, run};
use js_sys::{BigInt, Float64Array};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::position::{Place, Position, board};

/// The chance of a mine on each cell, row by row, with NaN where revealed. It is exactly 0 or 1 only where that is
/// certain. The position needs a mine total.
#[wasm_bindgen]
pub fn probabilities(position: Ts<Position>, control: Option<Ts<Control>>) -> Result<Vec<f64>> {
    let board = board(&position)?;
    Ok(run(control, |control| mines::solve(&board, control))?.probability_array())
}

/// The exact number of ways in which the mines can lie.
#[wasm_bindgen]
pub fn layouts(position: Ts<Position>, control: Option<Ts<Control>>) -> Result<BigInt> {
    let board = board(&position)?;
    Ok(big_integer(&run(control, |control| mines::solve(&board, control)?.layouts(control))?))
}

fn edges(text: Option<String>) -> Result<Option<Edges>> {
    Ok(text.map(|text| text.parse()).transpose()?)
}

/// What is known of the board around a position.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct DeduceOptions {
    /// The sides on which the board goes on: `open`, `closed`, or a list like `left,top`. By default any may, unless
    /// the position has a mine total.
    edges: Option<String>,
    /// The share of the cells that are mines, about 0.2 in an expert game. It gives probabilities.
    density: Option<f64>,
}

/// The cells that are certain whatever the mine total.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Deduction {
    safe: Vec<Place>,
    certain_mines: Vec<Place>,
    /// Only with a density.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array | undefined")]
    probabilities: JsValue,
}

/// Finds what the numbers alone prove, also in part of a board.
#[wasm_bindgen]
pub fn deduce(
    position: Ts<Position>,
    options: Option<Ts<DeduceOptions>>,
    control: Option<Ts<Control>>,
) -> Result<Ts<Deduction>> {
    let (board, options) = (board(&position)?, decode_or_default("options", options)?);
    let options = mines::DeduceOptions { edges: edges(options.edges)?, density: options.density };
    let found = run(control, |control| mines::deduce(&board, &options, control))?;
    let probabilities = found.probabilities().map(Float64Array::from).into();
    encode(Deduction { safe: found.safe_cells(), certain_mines: found.certain_mines(), probabilities })
}

/// What a hint is to be about.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct HintOptions {
    /// The covered cell to prove. By default it is the easiest certain one.
    cell: Option<Place>,
    /// Whether to choose only among the safe cells.
    safe_only: bool,
    /// As for `deduce`.
    edges: Option<String>,
}

/// A proof, or the reason why there is none.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Hint {
    /// The argument, or one sentence that says why there is none.
    steps: Vec<String>,
    #[tsify(optional)]
    proof: Option<Proof>,
    /// The flags that are on safe cells.
    wrong_flags: Vec<Place>,
}

/// What a hint proves, and from what.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Proof {
    cell: Place,
    is_mine: bool,
    /// The revealed cells that it uses.
    numbers: Vec<Place>,
    uses_total: bool,
    #[tsify(type = "Difficulty")]
    difficulty: String,
}

/// Proves a cell safe or a mine, in a few sentences that a person can check.
#[wasm_bindgen]
pub fn hint(
    position: Ts<Position>,
    options: Option<Ts<HintOptions>>,
    control: Option<Ts<Control>>,
) -> Result<Ts<Hint>> {
    let (board, options) = (board(&position)?, decode_or_default("options", options)?);
    let options = mines::HintOptions { cell: options.cell, safe_only: options.safe_only, edges: edges(options.edges)? };
    let hint = run(control, |control| mines::hint(&board, &options, control))?;
    let proof = hint.proof().map(|proof| Proof {
        cell: proof.cell,
        is_mine: proof.is_mine,
        numbers: proof.numbers.clone(),
        uses_total: proof.uses_total,
        difficulty: proof.difficulty.to_string(),
    });
    encode(Hint { steps: hint.steps().to_vec(), proof, wrong_flags: hint.wrong_flags().to_vec() })
}
