//! Replays and their reviews.

use boardcount::mines::{self, ReviewOptions};
use boardcount_npm::{Control, Result, Source, argument, encode, run};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::games::state_name;
use crate::position::{Place, Position};

/// The clicks of a game, and its luck.
#[derive(Serialize, Tsify)]
pub struct Review {
    #[tsify(type = "State")]
    state: String,
    /// The 3BV: the fewest left clicks that clear the board.
    bbbv: usize,
    /// The chance of surviving all clicks after the first.
    luck: f64,
    clicks: Vec<ReviewedClick>,
}

/// One click of a review.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct ReviewedClick {
    cell: Place,
    is_chord: bool,
    /// Its time after the first click.
    seconds: f64,
    /// The chance that it would hit a mine.
    risk: f64,
    #[tsify(type = r#""first" | "safe" | "forced" | "early" | "needless" | "blunder""#)]
    verdict: String,
    /// A better cell to open, and its risk.
    #[tsify(optional)]
    better: Option<(Place, f64)>,
}

/// A layout, and the clicks that were made on it.
#[wasm_bindgen]
pub struct Replay(mines::Replay);

#[wasm_bindgen]
impl Replay {
    /// Reads a replay (AVF, RMV, MVF or EVF), an MBF board, a game ID of Simon Tatham's Mines, or a grid that shows
    /// every mine.
    #[wasm_bindgen(constructor)]
    pub fn new(source: &Source) -> Result<Self> {
        Ok(Self(mines::Replay::read(&source.bytes()?)?))
    }

    /// Whether `source` is a replay, an MBF board or a game ID, and not a grid of text.
    pub fn recognises(source: &Source) -> Result<bool> {
        Ok(mines::Replay::recognises(&source.bytes()?))
    }

    /// Each cell is a `Cell.Mine` or shows its number.
    #[wasm_bindgen(getter)]
    pub fn layout(&self) -> Result<Ts<Position>> {
        encode(Position::from(self.0.layout()))
    }

    /// How many clicks it has.
    #[wasm_bindgen(getter)]
    pub fn clicks(&self) -> usize {
        self.0.clicks()
    }

    /// Reasons to doubt what is computed from it.
    #[wasm_bindgen(getter)]
    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// What the player saw just before `click`, which counts from 1. By default it is the last position.
    pub fn position(&self, click: Option<f64>) -> Result<Ts<Position>> {
        encode(Position::from(&self.0.position(argument("click", click)?)?))
    }

    /// Gives the risk of each click, and tells forced guesses from needless ones.
    pub fn review(&self, control: Option<Ts<Control>>) -> Result<Ts<Review>> {
        let review = run(control, |control| mines::review(&self.0, &ReviewOptions::default(), control))?;
        let clicks = review.clicks.iter().map(|click| {
            let mines::ReviewedClick { cell, is_chord, seconds, risk, verdict, better, .. } = *click;
            ReviewedClick { cell, is_chord, seconds, risk, verdict: verdict.to_string(), better }
        });
        encode(Review {
            state: state_name(review.state),
            bbbv: review.bbbv,
            luck: review.luck,
            clicks: clicks.collect(),
        })
    }
}
