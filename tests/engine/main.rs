//! The draughts engine: its search, its evaluation and its protocols.

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod auto_tables;
mod book;
mod cli;
mod draw_rules;
mod dxp;
mod evaluation;
mod hub;
#[cfg(unix)]
mod matches;
#[cfg(target_os = "linux")]
mod memory;
mod search;
mod statistics;
mod tables;
mod tactics;

use boardcount::Control;
use boardcount::draughts::search::{Engine, Limits, SearchResult};
use boardcount::draughts::{Board, Variant};
use boardcount::protocol::matches::{EngineContestant, Match, Openings, Referee};
use rand::seq::IndexedRandom;

fn one_thread() -> Control<'static> {
    Control::new().with_threads(1)
}

fn board(variant: &str, fen: &str) -> Board {
    Board::from_fen(variant.parse().unwrap(), fen).unwrap()
}

fn search(engine: &mut Engine, board: &Board, depth: u32) -> SearchResult {
    engine.search(board, &Limits::depth(depth), &one_thread()).unwrap()
}

/// The position after `plies` random moves, or the last before the game would end.
fn random_board(variant: Variant, plies: usize, random: &mut common::Random) -> Board {
    let mut board = Board::new(variant).unwrap();
    for _ in 0..plies {
        board.play(board.legal_moves().unwrap().choose(random).unwrap()).unwrap();
        if board.outcome().is_some() {
            board.undo();
            break;
        }
    }
    board
}

/// The first engine's share of the points from `openings` random openings, each played with both colours.
fn duel(variant: Variant, engines: [Engine; 2], depth: u32, openings: u32) -> f64 {
    let mut random = common::seeded(7);
    let boards: Vec<_> = (0..openings).map(|_| random_board(variant, 4, &mut random)).collect();
    let terms = Match { games: 2 * openings, depth: Some(depth), ..Match::default() };
    let referee = Referee::new(terms, Openings::listed(&boards).unwrap(), &|_, _| Ok(())).unwrap();
    let [mut first, mut second] = engines.map(|engine| EngineContestant::new(engine, Limits::default()));
    referee.play([&mut first, &mut second], &one_thread()).unwrap();
    referee.score().score()
}
