//! `boardcount/mines`: the odds of a Minesweeper position, and its proofs.

#[path = "../mines_position.rs"]
mod position;
mod questions;
mod text;

fn main() {
    boardcount_npm::start();
}
