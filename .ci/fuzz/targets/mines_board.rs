//! A Minesweeper position, after a first line of options if that starts with `@`.
//!
//! It can be written and read again, also as a printed grid. Its probabilities add up to each number and the total,
//! and what is deduced without the total holds with it. A hint agrees with the probabilities.
#![no_main]

use boardcount::Coordinates;
use boardcount::mines::{self, Board, Cell, DeduceOptions, GridStyle, HintOptions, ReadOptions};
use boardcount_fuzz::{accepted, affordable, control};

/// Splits off a line like `@grid .=covered,x=flag`.
fn options_and_position(text: &str) -> (ReadOptions, &str) {
    let Some((line, position)) = text.strip_prefix('@').and_then(|text| text.split_once('\n')) else {
        return (ReadOptions::default(), text);
    };
    let (format, symbols) = line.split_once(' ').unwrap_or((line, ""));
    let symbols = accepted(symbols.parse()).unwrap_or_default();
    (ReadOptions { format: accepted(format.parse()), symbols, ..ReadOptions::default() }, position)
}

fn assert_same_numbers(printed: &str, board: &Board) {
    let read: Board = printed.parse().unwrap();
    let number = |cell: &Cell| matches!(cell, Cell::Revealed(_)).then_some(*cell);
    assert!(read.cells().iter().map(number).eq(board.cells().iter().map(number)));
    assert_eq!((read.size(), read.mines()), (board.size(), board.mines()));
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (options, text) = options_and_position(text);
    let Some(mut board) = accepted(Board::parse(text, options)) else { return };
    assert_eq!(board.to_string().parse(), Ok(board.clone()));
    let deduction = accepted(mines::deduce(&board, &DeduceOptions::default(), &control()));
    deduction
        .iter()
        .for_each(|deduction| assert_same_numbers(&deduction.grid(GridStyle::default()).to_string(), &board));

    let total = board.mines().unwrap_or(3);
    board.set_mines(total);
    let Some(solution) = accepted(mines::solve(&board, &control())) else { return };
    assert_same_numbers(&solution.grid(GridStyle::default()).to_string(), &board);
    let mut deduced_safe = deduction.iter().flat_map(|deduction| deduction.safe_cells());
    assert!(deduced_safe.all(|place| solution.probability(place) == Some(0.0)));
    if let Some(hint) = affordable(mines::hint(&board, &HintOptions::default(), &control())) {
        assert!(hint.proof().is_none_or(|proof| solution.probability(proof.cell) == Some(proof.is_mine.into())));
        assert_same_numbers(&format!("{}{hint}", hint.grid(GridStyle::default())), &board);
    }
    let assert_sum = |is_counted: &dyn Fn(Coordinates) -> bool, mines: usize| {
        let places = board.places().filter(|place| is_counted(*place));
        let sum: f64 = places.filter_map(|place| solution.probability(place)).sum();
        assert!((sum - mines as f64).abs() < 1e-6, "{sum} for {mines} mines");
    };
    assert_sum(&|_| true, total);
    for ((x, y), cell) in board.places().zip(board.cells()) {
        if let Cell::Revealed(number) = *cell {
            assert_sum(&|(other_x, other_y)| x.abs_diff(other_x).max(y.abs_diff(other_y)) == 1, number.into());
        }
    }
    assert!(affordable(solution.layouts(&control())).is_none_or(|layouts| layouts.bits() > 0));
});
