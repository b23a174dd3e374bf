//! `boardcount/mines`: the odds of a Minesweeper position, its proofs and the best move.

#[path = "../mines_position.rs"]
mod position;
mod questions;
mod text;

fn main() {
    boardcount_npm::start();
}
