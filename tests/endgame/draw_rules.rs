//! Every position of small boards, against a plain solver that has the counters in its state.

use std::collections::HashMap;

use boardcount::Control;
use boardcount::draughts::endgame::{GameResult, Materials, Sample, Selection, TableKind, Tables};
use boardcount::draughts::{Board, Colour, Endings, Goal, Lines, Outcome, Variant};

use crate::oracle::positions;
use crate::variant;

/// The FEN with its counters, but without the number of the move.
fn state(board: &Board) -> String {
    board.fen().split(':').filter(|field| !field.starts_with('F')).collect::<Vec<_>>().join(":")
}

/// The results of `starts` and of every state that can follow, by sweeping until nothing changes.
fn solve(variant: Variant, starts: &[Board]) -> Vec<(String, GameResult)> {
    let mut states: Vec<_> = starts.iter().map(state).collect();
    let mut numbers: HashMap<_, _> = states.iter().cloned().zip(0..).collect();
    let (mut successors, mut results, mut board) = (Vec::new(), Vec::new(), Board::new(variant).unwrap());
    while let Some(fen) = states.get(successors.len()) {
        board.set_fen(fen).unwrap();
        results.push(match board.outcome() {
            Some(Outcome::Win(winner)) if winner == board.mover() => GameResult::Win,
            Some(Outcome::Win(_)) => GameResult::Loss,
            _ => GameResult::Draw,
        });
        let moves = if board.outcome().is_some() { Vec::new() } else { board.legal_moves().unwrap() };
        successors.push(Vec::from_iter(moves.iter().map(|legal| {
            board.play(legal).unwrap();
            let next = state(&board);
            board.undo();
            *numbers.entry(next.clone()).or_insert_with(|| {
                states.push(next);
                states.len() - 1
            })
        })));
    }
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (number, next) in successors.iter().enumerate().rev() {
            let best = next.iter().map(|next: &usize| -results[*next]).max().unwrap_or(results[number]);
            has_changed |= std::mem::replace(&mut results[number], best) != best;
        }
    }
    states.into_iter().zip(results).collect()
}

/// Compares every state that can follow from `material`, and returns the number of wins that the rules take away.
fn check(variant: Variant, material: &str) -> u64 {
    println!("{} {} {material} {:?}", variant.name, variant.size, variant.rules.draws);
    let (tables, control, material) = (Tables::in_memory(), &Control::new(), material.parse().unwrap());
    let selection = Selection { materials: Materials::One(material), kind: TableKind::Conversion };
    let report = &tables.build_selection(variant, selection, control).unwrap()[0];
    assert!(
        tables.verify(variant, selection, Sample::default(), control).unwrap() >= 2 * report.white_to_move.positions
    );
    let only_results = Tables::in_memory();
    only_results.build_selection(variant, Selection { kind: TableKind::Results, ..selection }, control).unwrap();
    let (database, results) = (tables.database(variant).unwrap(), only_results.database(variant).unwrap());

    let starts = Colour::BOTH.map(|mover| positions(variant, material, mover)).concat();
    let (solved, mut board) = (solve(variant, &starts), Board::new(variant).unwrap());
    for (fen, result) in &solved {
        board.set_fen(fen).unwrap();
        assert_eq!(tables.result(&board).unwrap(), Some(*result), "{fen}");
    }
    let mut wins = [0; 2];
    for (start, (fen, result)) in starts.iter().zip(&solved) {
        let position = &start.position().bitboards().unwrap();
        let wdl = results.wdl(position).unwrap().unwrap();
        assert_eq!(database.wdl(position).unwrap(), Some(wdl), "{fen}");
        // A capture that leaves a lone king on the long diagonal counts as one of its plies there, and a FEN does not.
        assert!(
            wdl.result() == *result
                || variant.rules.draws.endings == Endings::Russian && wdl.without_draw_rules() == *result,
            "{fen}"
        );
        wins[start.mover() as usize] += u64::from(wdl.result() == GameResult::Win);
    }
    let sides = [&report.white_to_move, &report.black_to_move];
    assert_eq!(sides.map(|side| side.draw_rules.unwrap().results.wins), wins);
    sides.map(|side| side.wins - side.draw_rules.unwrap().results.wins).iter().sum()
}

/// `variant` with a limit on idle plies that small boards reach.
fn shrunk(mut variant: Variant, idle_plies: u16) -> Variant {
    variant.rules.draws.idle_plies = variant.rules.draws.idle_plies.min(idle_plies);
    variant
}

#[test]
fn every_variant() {
    let mut cursed = 0;
    for variant in Variant::all() {
        let size = if variant.rules.lines == Lines::Orthogonal { "3x3" } else { "4x4" };
        let variant = variant.with_size(size.parse().unwrap());
        let has_kings = variant.rules.goal != Goal::FirstKing;
        cursed += check(shrunk(variant, 3), if has_kings { "KMvKM" } else { "MMvMM" });
        cursed += check(variant, if has_kings { "KMvK" } else { "MMMvMM" });
    }
    assert!(cursed > 0);
}

#[test]
fn small_endings() {
    let endings = [("international", "6x5", "KMvK"), ("frisian", "6x5", "KMvK"), ("turkish", "4x3", "KMvM")];
    assert!(endings.map(|(name, size, material)| check(shrunk(variant(name, size), 12), material)) != [0; 3]);
    for name in ["russian", "spanish", "pool"] {
        check(shrunk(variant(name, "4x4"), 4), "KKMvK");
    }
}

#[test]
#[ignore = "takes minutes"]
fn larger_boards() {
    for (name, size, material) in [
        ("frisian", "4x5", "KKMvKM"),
        ("english", "5x4", "KKMvKM"),
        ("international", "6x5", "KMMvK"),
        ("spanish", "6x6", "KKKvK"),
        ("russian", "6x6", "KKKvK"),
    ] {
        check(variant(name, size), material);
    }
}

/// A short limit on idle plies makes both Russian counts matter.
#[test]
#[ignore = "takes a minute"]
fn two_counts_at_once() {
    for (size, material) in [("4x5", "KMvKM"), ("4x4", "KMMvKM")] {
        assert!(check(shrunk(variant("russian", size), 3), material) > 0);
    }
}
