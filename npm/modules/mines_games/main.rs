//! `boardcount/mines-games`: dealing and playing Minesweeper games, and reviewing replays.

mod games;
#[path = "../mines_position.rs"]
mod position;
mod replay;

fn main() {
    boardcount_npm::start();
}
