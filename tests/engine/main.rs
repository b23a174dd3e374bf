//! The draughts engine: its search, its evaluation and its protocols.

#[path = "../common/mod.rs"]
mod common;

mod analysis;
mod cli;
mod draw_rules;
mod dxp;
mod evaluation;
mod hub;
#[cfg(target_os = "linux")]
mod memory;
mod search;
mod tables;
mod tactics;

use boardcount::Control;
use boardcount::draughts::search::{Engine, Limits, SearchResult};
use boardcount::draughts::{Board, Variant};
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

/// White's points, out of 2, from a game between `engines`, White's first.
fn play_out(mut board: Board, engines: [&mut Engine; 2], depth: u32) -> u32 {
    use boardcount::draughts::{Colour, Outcome};
    while board.outcome().is_none() && board.history().len() < 600 {
        board.play(&search(engines[board.mover() as usize], &board, depth).line[0]).unwrap();
    }
    match board.outcome() {
        Some(Outcome::Win(side)) => 2 * u32::from(side == Colour::White),
        _ => 1,
    }
}

/// The first engine's share of the points from `openings` random openings, each played with both colours.
fn duel(variant: Variant, [mut first, mut second]: [Engine; 2], depth: u32, openings: u32) -> f64 {
    let mut random = common::seeded(7);
    let mut points = 0;
    for _ in 0..openings {
        let opening = random_board(variant, 4, &mut random);
        points += play_out(opening.clone(), [&mut first, &mut second], depth);
        points += 2 - play_out(opening, [&mut second, &mut first], depth);
    }
    f64::from(points) / f64::from(4 * openings)
}
