//! Every position of small boards, against a solver that is too plain to be wrong.

use std::collections::HashMap;

use boardcount::draughts::endgame::{Material, Report, Statistics, Tables, Value};
use boardcount::draughts::{Board, Colour, Colouring, Goal, Lines, Square, Variant};
use itertools::Itertools;

use crate::{build, final_value, pieces_of, variant};

/// Every position of `material` with `mover` to move.
pub fn positions(variant: Variant, material: Material, mover: Colour) -> Vec<Board> {
    let (mut board, pieces) = (Board::new(variant).unwrap(), pieces_of(material));
    let is_ordered =
        |squares: &Vec<Square>| (1..pieces.len()).all(|i| pieces[i - 1] != pieces[i] || squares[i - 1] < squares[i]);
    let placements = board.grid().squares().permutations(pieces.len()).filter(is_ordered);
    let place = |squares: Vec<Square>| {
        board.set_pieces(mover, squares.into_iter().zip(pieces.clone())).ok().map(|()| board.clone())
    };
    placements.filter_map(place).collect()
}

/// The values of `boards` and of all that can follow, by sweeping once for each distance.
fn solve(mut boards: Vec<Board>) -> Vec<(Board, Value)> {
    let mut numbers: HashMap<_, _> = boards.iter().map(Board::position).zip(0..).collect();
    let mut successors: Vec<Vec<usize>> = Vec::new();
    while let Some(mut board) = boards.get(successors.len()).cloned() {
        let moves = board.legal_moves().unwrap();
        successors.push(Vec::from_iter(moves.iter().map(|legal| {
            board.play(legal).unwrap();
            let number = *numbers.entry(board.position()).or_insert_with(|| {
                boards.push(board.clone());
                boards.len() - 1
            });
            board.undo();
            number
        })));
    }
    let start = |(board, next): (_, &Vec<_>)| if next.is_empty() { final_value(board) } else { Value::Draw };
    let mut values = boards.iter().zip(&successors).map(start).collect_vec();
    loop {
        let best = |next: &Vec<usize>| next.iter().map(|number| values[*number].before_move()).max();
        let improved = successors.iter().zip(&values).map(|(next, value)| best(next).unwrap_or(*value)).collect_vec();
        if improved == values {
            return boards.into_iter().zip(values).collect();
        }
        values = improved;
    }
}

fn check_statistics(statistics: &Statistics, solved: &[(Board, Value)]) {
    let count = |result| solved.iter().filter(|(_, value)| value.result() == result).count() as u64;
    let found = [statistics.positions, statistics.wins, statistics.draws, statistics.losses];
    assert_eq!(found, [solved.len() as u64, count("win"), count("draw"), count("loss")]);
    let longest = solved.iter().filter(|(_, value)| *value > Value::Draw).min_set_by_key(|(_, value)| *value);
    assert_eq!(statistics.longest.is_some(), !longest.is_empty());
    if let Some(found) = &statistics.longest {
        assert_eq!((Value::Win(found.plies), found.positions), (longest[0].1, longest.len() as u64));
        assert!(longest.iter().any(|(board, _)| board.plain_fen() == found.fen));
    }
}

/// Compares `report`, and the value of every position that can follow from its material, with the plain solver.
pub fn check_table(tables: &Tables, variant: Variant, report: &Report) {
    println!("{} {} {}", variant.name, variant.size, report.material);
    let starts = [Colour::White, Colour::Black].map(|mover| positions(variant, report.material, mover));
    let (len, solved) = (starts[0].len(), solve(starts.concat()));
    for (board, value) in &solved {
        assert_eq!(tables.value(board).unwrap(), Some(*value), "{}", board.fen());
    }
    check_statistics(&report.white_to_move, &solved[..len]);
    check_statistics(&report.black_to_move, &solved[len..2 * len]);
}

fn check(variant: Variant, material: &str) {
    let tables = Tables::in_memory();
    check_table(&tables, variant, &build(&tables, variant, material));
}

#[test]
fn every_variant() {
    for variant in Variant::all() {
        let size = if variant.rules.lines == Lines::Orthogonal { "3x3" } else { "4x5" };
        let materials = match variant.rules {
            rules if rules.goal == Goal::FirstKing => ["MMvMM", "MMvMMM"],
            _ => ["KMvKM", "MvMM"],
        };
        for material in materials {
            check(variant.with_size(size.parse().unwrap()), material);
        }
    }
}

/// Each parity of the sides has its own symmetry between the colours, and 5x4 has none.
#[test]
fn every_shape_and_colouring() {
    for size in ["4x4", "5x4", "4x5", "5x3", "2x7", "9x2"] {
        for colouring in [Colouring::Standard, Colouring::Opposite] {
            check(variant("international", size).with_colouring(colouring), "KMvMM");
        }
    }
}

#[test]
fn crowded_boards() {
    check(variant("english", "4x4"), "KKKvKKKM");
    check(variant("losing", "3x4"), "KMMvKMM");
    check(variant("international", "2x2"), "KvK");
    check(variant("russian", "6x6"), "MvMM");
}
