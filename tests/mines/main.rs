//! Minesweeper tests.

mod advice;
mod article;
mod brute;
mod budgets;
#[cfg(feature = "capi")]
mod capi;
mod checker;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod cli_games;
#[path = "../common/mod.rs"]
mod common;
mod constraints;
mod corpus;
mod deduction;
mod games;
mod grades;
mod large;
mod memory;
mod minefield;
mod proofs;
mod properties;
mod recordings;
mod replays;
mod text;

use boardcount::Control;
use boardcount::mines::{self, Solution};

#[track_caller]
fn solve(text: &str) -> Solution {
    mines::solve(&text.parse().unwrap(), &Control::new()).unwrap()
}

/// The message with which a position is refused.
#[track_caller]
fn refusal(text: &str) -> String {
    text.parse().and_then(|board| mines::solve(&board, &Control::new())).unwrap_err().to_string()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    let certain = |chance: f64| (chance == 0.0, chance == 1.0);
    assert!((found - expected).abs() < 1e-12 && certain(found) == certain(expected), "{found} is not {expected}");
}
