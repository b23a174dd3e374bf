//! Boards that need no guess, and games in progress.

use boardcount::mines::{self, Game};
use boardcount_npm::{Control, Result, argument, decode_or_default, encode, run, seed_or_fresh};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::position::{Place, Position, board};

#[wasm_bindgen(typescript_custom_section)]
const STATE_TYPE: &str = r#"export type State = "playing" | "won" | "lost";"#;

pub fn state_name(state: mines::State) -> String {
    format!("{state:?}").to_lowercase()
}

/// What a game promises of the first click: that it is no mine, or that it shows a zero.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum Start {
    Safe,
    Opening,
}

fn rules(game: JsValue, start: Start) -> Result<Game> {
    let text: String = argument("game", game)?;
    Ok(Game { start: [mines::Start::Safe, mines::Start::Opening][start as usize], ..text.parse()? })
}

/// Which game to deal.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct DealOptions {
    /// By default it is `safe`, the classic rule.
    start: Option<Start>,
    /// By default it is fresh.
    seed: Option<u64>,
}

/// Which board to make.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct GenerateOptions {
    /// By default it is `opening`.
    start: Option<Start>,
    /// By default it is in the middle.
    first_click: Option<Place>,
    /// The hardest reasoning that the board must need. By default it may be any.
    #[tsify(type = "Difficulty")]
    difficulty: Option<String>,
    /// A seed gives the same board as on the command line. By default it is fresh.
    seed: Option<u64>,
}

/// A board that logic alone clears from its first click.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Puzzle {
    /// Each cell is a `Cell.Mine` or shows its number.
    layout: Position,
    first_click: Place,
    #[tsify(type = "Difficulty")]
    difficulty: String,
}

/// Makes a board that needs no guess. `game` is `beginner`, `intermediate`, `expert`, or like `30x16x99`.
#[wasm_bindgen]
pub fn generate(
    #[wasm_bindgen(unchecked_param_type = "string")] game: JsValue,
    options: Option<Ts<GenerateOptions>>,
    control: Option<Ts<Control>>,
) -> Result<Ts<Puzzle>> {
    let GenerateOptions { start, first_click, difficulty, seed } = decode_or_default("options", options)?;
    let game = rules(game, start.unwrap_or(Start::Opening))?;
    let difficulty = difficulty.map(|name| name.parse()).transpose()?;
    let options = mines::GenerateOptions { first_click, difficulty, boards: 1, seed: seed_or_fresh(seed) };
    let mines::GradedPuzzle { puzzle, difficulty, .. } =
        run(control, |control| mines::generate_series(&game, &options, control))?.remove(0);
    let layout = Position::from(&puzzle.layout);
    encode(Puzzle { layout, first_click: puzzle.first_click, difficulty: difficulty.to_string() })
}

/// How a layout plays by logic.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Grade {
    needs_guess: bool,
    /// The hardest reasoning that the game needs, up to its first guess.
    #[tsify(type = "Difficulty")]
    difficulty: String,
    /// The 3BV: the fewest left clicks that clear the board.
    bbbv: usize,
}

/// Plays `layout`, whose mines are the cells that are `Cell.Mine`, by logic from the first click at `x`, `y`.
#[wasm_bindgen]
pub fn grade(layout: Ts<Position>, x: f64, y: f64, control: Option<Ts<Control>>) -> Result<Ts<Grade>> {
    let (layout, first_click) = (board(&layout)?, place(x, y)?);
    let grade = run(control, |control| mines::grade(&layout, first_click, control))?;
    encode(Grade { needs_guess: grade.needs_guess(), difficulty: grade.difficulty.to_string(), bbbv: grade.bbbv })
}

fn place(x: f64, y: f64) -> Result<Place> {
    Ok((argument("x", x)?, argument("y", y)?))
}

/// A game in progress: hidden mines, and the position that the player sees.
#[wasm_bindgen]
pub struct Minefield(mines::Minefield);

#[wasm_bindgen]
impl Minefield {
    /// A random game of a size like `expert` or `30x16x99`. The mines are placed at the first click.
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "string")] game: JsValue,
        options: Option<Ts<DealOptions>>,
    ) -> Result<Self> {
        let DealOptions { start, seed } = decode_or_default("options", options)?;
        Ok(Self(mines::Minefield::new(&rules(game, start.unwrap_or(Start::Safe))?, seed_or_fresh(seed), 0)?))
    }

    /// A game on `layout`, whose mines are the cells that are `Cell.Mine`.
    #[wasm_bindgen(js_name = withLayout)]
    pub fn with_layout(layout: Ts<Position>) -> Result<Self> {
        Ok(Self(mines::Minefield::with_layout(&board(&layout)?)?))
    }

    /// What the player sees. After a loss, it is the position before the losing move.
    #[wasm_bindgen(getter)]
    pub fn position(&self) -> Result<Ts<Position>> {
        encode(Position::from(self.0.board()))
    }

    #[wasm_bindgen(getter, unchecked_return_type = "State")]
    pub fn state(&self) -> String {
        state_name(self.0.state())
    }

    /// The mine that lost the game.
    #[wasm_bindgen(getter, unchecked_return_type = "Place | undefined")]
    pub fn exploded(&self) -> JsValue {
        self.0.exploded().map(|(x, y)| js_sys::Array::of2(&x.into(), &y.into())).into()
    }

    /// Opens a covered cell, and all around each zero that this shows.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn open(&mut self, x: f64, y: f64) -> Result<String> {
        Ok(state_name(self.0.open(place(x, y)?)?))
    }

    /// Opens the covered cells around a number that has as many flags beside it.
    #[wasm_bindgen(unchecked_return_type = "State")]
    pub fn chord(&mut self, x: f64, y: f64) -> Result<String> {
        Ok(state_name(self.0.chord(place(x, y)?)?))
    }

    /// Puts a flag on a covered cell, or takes it off.
    pub fn flag(&mut self, x: f64, y: f64) -> Result<()> {
        Ok(self.0.flag(place(x, y)?)?)
    }
}
