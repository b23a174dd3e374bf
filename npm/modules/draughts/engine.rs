//! The engine.

use boardcount::draughts::{self, search};
use boardcount_npm::{Callback, Control, Result, decode_or_default, encode, run, seconds, seed_or_fresh};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::Board;

/// How an engine plays.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct EngineOptions {
    /// From 1 to 20, which is full strength and the default.
    skill: Option<u32>,
    /// Whether timed searches for one move use the opening book. By default they do.
    book: Option<bool>,
    /// Whether timed searches solve small endings as a game nears them. By default they do.
    auto_tables: Option<bool>,
    /// The bytes of the transposition table; by default 64 MiB.
    hash: Option<u64>,
    /// Decides the errors of a lower skill, and the choices in the book. By default it is fresh.
    seed: Option<u64>,
}

/// When a search ends: at the first limit that it meets, or with none after one second.
#[derive(Default, Deserialize, Tsify)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SearchOptions {
    depth: Option<u32>,
    nodes: Option<u64>,
    /// In seconds.
    time: Option<f64>,
    /// The number of best moves that each get a line; by default 1.
    multipv: usize,
    /// Whether this is analysis, which uses no book and also spends its time on a forced move.
    analyse: bool,
    /// Called after each iteration. Returning `false` ends the search.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "(result: SearchResult) => unknown")]
    on_iteration: JsValue,
}

/// What a search has found.
#[derive(Serialize, Tsify)]
pub struct SearchResult {
    /// The best first. It is empty if there is no legal move.
    lines: Vec<Line>,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

/// One of the best moves, with the play that the search expects after it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct Line {
    moves: Vec<String>,
    /// The mover's lead in men. A win in n plies is 100 - n / 100.
    score: f64,
    /// Such as `+0.25` or `win in 7 plies`.
    score_text: String,
}

fn describe(board: &draughts::Board, found: &search::SearchResult) -> Result<SearchResult> {
    let line = |line: &search::Line| {
        Ok(Line { moves: board.line_texts(&line.moves)?, score: line.score.men(), score_text: line.score.to_string() })
    };
    let lines = found.lines.iter().map(line).collect::<Result<_>>()?;
    Ok(SearchResult { lines, depth: found.depth, nodes: found.nodes, seconds: found.time.as_secs_f64() })
}

/// A player for every variant and board. It remembers its earlier searches.
#[wasm_bindgen]
pub struct Engine(search::Engine);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(options: Option<Ts<EngineOptions>>) -> Result<Self> {
        let (options, mut engine) = (decode_or_default("options", options)?, search::Engine::new());
        engine.set_skill(options.skill.unwrap_or(search::Engine::FULL_SKILL))?;
        engine.set_book(options.book.unwrap_or(true));
        engine.set_auto_tables(options.auto_tables.unwrap_or(true));
        engine.set_seed(seed_or_fresh(options.seed));
        if let Some(bytes) = options.hash {
            engine.set_table_size(boardcount::Bytes(bytes));
        }
        Ok(Self(engine))
    }

    /// Finds the best moves. One that is limited only by depth or nodes always gives the same result.
    pub fn search(
        &mut self,
        board: &Board,
        options: Option<Ts<SearchOptions>>,
        control: Option<Ts<Control>>,
    ) -> Result<Ts<SearchResult>> {
        let SearchOptions { depth, nodes, time, multipv, analyse, on_iteration } =
            decode_or_default("options", options)?;
        let (time, on_iteration) =
            (time.map(|time| seconds("time", time)).transpose()?, Callback::new("onIteration", on_iteration)?);
        let limits = search::Limits { depth, nodes, time, multipv, analyse, ..Default::default() }.or_default_time();
        let listener = &mut |found: &_| on_iteration.call(|| describe(&board.0, found));
        let found = run(control, |control| self.0.search_with(&board.0, &limits, control, listener))?;
        on_iteration.rethrow()?;
        encode(describe(&board.0, &found)?)
    }
}
