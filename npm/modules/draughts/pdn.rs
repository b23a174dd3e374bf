//! Collections of games.

use boardcount::draughts::pdn::{GameRecord, Reader, game_type};
use boardcount::draughts::{self, Variant};
use boardcount_npm::{Control, Result, Source, decode_or_default, encode, run};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::BoardOptions;

/// How to read games.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    /// By default it is the variant that a game's tags name, and else international.
    variant: Option<String>,
}

/// One game of a collection. It has either its `game` or its `error`.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    /// Each tag's name and value.
    tags: Vec<(String, String)>,
    #[tsify(optional)]
    game: Option<Game>,
    /// What is wrong with the game, with its line and move.
    #[tsify(optional)]
    error: Option<String>,
    /// What stands before the fault of a bad game, if that can be read as a game.
    #[tsify(optional)]
    before_fault: Option<Game>,
}

/// The main line of a game.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Game {
    /// Its first position, for `new Board`.
    start: BoardOptions,
    moves: Vec<String>,
    /// The moves that are left out, because a set-up after them replaces the position.
    plies_before_setup: usize,
}

fn main_line(record: &GameRecord) -> boardcount::Result<Game> {
    let mut board = record.board()?;
    let moves = board.history_texts()?;
    while board.undo().is_some() {}
    Ok(Game {
        start: BoardOptions { variant: Some(variant_text(board.variant())), size: None, fen: Some(board.fen()) },
        plies_before_setup: record.plies() - moves.len(),
        moves,
    })
}

/// The variant's name, with the fields of its GameType if its board or its notation is not the usual one.
///
/// The GameType's number would not do, since killer has that of international.
fn variant_text(variant: &Variant) -> String {
    match game_type(variant).split_once(',') {
        Some((_, fields)) => format!("{},{fields}", variant.name),
        None => variant.name.into(),
    }
}

/// Reads the games of a PDN file. A bad game does not stop the others.
#[wasm_bindgen(js_name = readGames)]
pub fn read_games(
    source: &Source,
    options: Option<Ts<ReadOptions>>,
    control: Option<Ts<Control>>,
) -> Result<Vec<Ts<Entry>>> {
    let variant = decode_or_default("options", options)?.variant.map(|name| name.parse()).transpose()?;
    let (bytes, options, mut entries) = (source.bytes()?, draughts::ReadOptions { variant }, Vec::new());
    run(control, |control| {
        Reader::new(&bytes[..], &options, control.clone()).visit(|entry| {
            let tags = entry.tags().iter().map(|tag| (tag.name().into_owned(), tag.text().into_owned())).collect();
            let before_fault = entry.before_fault(&options, control.clone()).and_then(|record| main_line(&record).ok());
            let game = entry.record.and_then(|record| main_line(&record));
            let error = game.as_ref().err().map(ToString::to_string);
            entries.push(encode(Entry { tags, game: game.ok(), error, before_fault }));
            Ok(())
        })
    })?;
    entries.into_iter().collect()
}
