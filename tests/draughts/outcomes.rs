//! How games end.

use std::collections::HashSet;

use boardcount::draughts::{Board, Colour, DrawReason, Outcome};

use crate::board;

/// Makes quiet king moves, to new positions in which nothing can be captured, until the game ends.
fn shuffle(board: &mut Board, seen: &mut HashSet<String>) -> Option<Outcome> {
    if let Some(outcome) = board.outcome() {
        return matches!(outcome, Outcome::Draw(_)).then_some(outcome);
    }
    for legal in board.legal_moves().unwrap() {
        if legal.is_capture() || !board.piece(legal.from).unwrap().is_king {
            continue;
        }
        board.play(&legal).unwrap();
        // The long diagonal has a rule of its own.
        let (x, y) = board.grid().cell(legal.to);
        if x + y + 1 != board.grid().size().width
            && seen.insert(board.fen())
            && let Some(outcome) = shuffle(board, seen)
        {
            return Some(outcome);
        }
        board.undo();
    }
    None
}

#[test]
fn each_variants_move_limits() {
    use DrawReason::{Ending, NoProgress};
    for (variant, fen, plies, reason) in [
        ("international", "W:WK47,K48,45:BK2,K3,6", 50, NoProgress),
        ("international", "W:WK47,K48,45:BK2", 32, Ending),
        ("international", "W:WK47,45:BK2", 10, Ending),
        ("killer", "W:WK47,K48:BK2", 50, NoProgress),
        ("russian", "W:WKc1,Ke1,h2:BKb8,Kd8,a7", 30, NoProgress),
        ("russian", "W:WKc1,Ke1,Kg1:BKd8", 30, Ending),
        ("russian", "W:WKc1,Ke1:BKd8", 10, Ending),
        ("frisian", "W:WK47,K48:BK3", 14, Ending),
        ("frisian", "W:WK47:BK3", 4, Ending),
        ("english", "W:WK30,K31:BK2,K3", 80, NoProgress),
        ("italian", "W:WK30,K31:BK2,K3", 80, NoProgress),
        ("pool", "W:WK30,K31:BK2,K3", 30, NoProgress),
        ("turkish", "W:WKa1,Kb1:BKh8,Kg8", 50, NoProgress),
        ("turkish", "W:WKa1:Bh7", 0, Ending),
    ] {
        let mut board = board(variant, fen);
        let outcome = shuffle(&mut board, &mut HashSet::new());
        assert_eq!((board.history().len(), outcome), (plies, Some(Outcome::Draw(reason))), "{variant} {fen}");
    }
}

#[test]
fn a_lone_russian_king_on_the_long_diagonal_draws_in_five_moves() {
    let mut board = board("russian", "W:WKc1,Ke1,h2:BKh8");
    board.play_text("c1-a3 h8-a1 e1-h4 a1-h8 a3-c5 h8-a1 h4-d8 a1-h8 c5-g1").unwrap();
    assert_eq!(board.outcome(), None);
    board.play_text("h8-a1").unwrap();
    assert_eq!(board.outcome(), Some(Outcome::Draw(DrawReason::Ending)));
}

#[test]
fn repetition() {
    for (variant, round_trip, trips) in [("english", "30-26 2-7 26-30 7-2", 2), ("italian", "30-26 2-6 26-30 6-2", 3)] {
        let mut board = board(variant, "W:WK30:BK2");
        for _ in 0..trips {
            assert_eq!(board.outcome(), None);
            board.play_text(round_trip).unwrap();
        }
        assert_eq!(board.outcome(), Some(Outcome::Draw(DrawReason::Repetition)));
        board.undo();
        assert_eq!(board.outcome(), None);
    }
}

#[test]
fn wins() {
    for (variant, fen, winner) in [
        ("international", "B:W50:B", Colour::White),
        ("international", "W:W46:B41,37", Colour::Black),
        ("losing", "B:W50:B", Colour::Black),
        ("breakthrough", "B:WK1:B20", Colour::White),
        ("breakthrough", "W:WK1:B20", Colour::White),
    ] {
        assert_eq!(board(variant, fen).outcome(), Some(Outcome::Win(winner)), "{variant} {fen}");
    }
}
