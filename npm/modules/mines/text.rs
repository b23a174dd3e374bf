//! Positions as text.

use boardcount::mines::{self, Board};
use boardcount_npm::{Result, Source, decode_or_default, encode};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::position::{Position, board};

/// How to read a position.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct ReadOptions {
    /// The mine total, in place of the text's.
    mines: Option<usize>,
    /// In place of `mines`, the game's counter: the total less the flags.
    mines_left: Option<isize>,
    /// By default the format is recognised.
    #[tsify(type = r#""mine" | "minesweepr" | "grid" | "printed""#)]
    format: Option<String>,
    /// The writer's own symbols, like `.=covered,x=flag,_=0`.
    symbols: String,
}

/// Reads a position as people type or save it.
#[wasm_bindgen]
pub fn parse(source: &Source, options: Option<Ts<ReadOptions>>) -> Result<Ts<Position>> {
    let ReadOptions { mines, mines_left, format, symbols } = decode_or_default("options", options)?;
    let format = format.map(|format| format.parse()).transpose()?;
    let options = mines::ReadOptions { format, symbols: symbols.parse()?, mines, mines_left };
    encode(Position::from(&Board::parse(&source.text()?, &options)?))
}

/// The position as `.mine` text.
#[wasm_bindgen]
pub fn format(position: Ts<Position>) -> Result<String> {
    Ok(board(&position)?.to_string())
}
