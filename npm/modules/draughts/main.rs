//! `boardcount/draughts`: moves, perft, PDN, the engine and endgames.

mod board;
mod endgame;
mod engine;
mod pdn;

fn main() {
    boardcount_npm::start();
}
