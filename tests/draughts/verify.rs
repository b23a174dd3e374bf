//! The bug finder, against generators that are right and generators that have one rule wrong.

use boardcount::Control;
use boardcount::draughts::{
    Board, Claim, Crowning, Duplicates, Kings, Move, Priority, Removal, Rules, Variant, Verdict, VerifyOptions,
};

use crate::oracle::Oracle;

/// Compares `variant` with the plain generator playing by `rules`.
fn verify(variant: Variant, rules: Rules, duplicates: Duplicates, generated: u32) -> Verdict {
    let mut other = Board::new(Variant { rules, ..variant }).unwrap();
    let generator = |board: &Board| {
        other.set_pieces(board.mover(), board.pieces())?;
        Ok(Oracle::new(&other).paths(duplicates).iter().map(|path| Claim::Move(path.as_move(board.grid()))).collect())
    };
    let options = VerifyOptions { depth: 3, generated, ..Default::default() };
    Board::new(variant).unwrap().verify(&options, &Control::new(), generator).unwrap()
}

#[test]
fn a_right_generator_agrees_in_every_variant() {
    for variant in Variant::all() {
        let verdict = verify(variant, variant.rules, Duplicates::Drop, 1000);
        assert!(verdict.finding.is_none() && verdict.positions > 1000, "{}: {verdict}", variant.name);
    }
}

#[test]
fn one_wrong_rule_is_found_in_a_few_pieces() {
    type Mistake = fn(&mut Rules);
    let mistakes: [(&str, Mistake, usize); 10] = [
        ("international", |rules| rules.crowning = Crowning::EndsMove, 3),
        ("international", |rules| rules.removal = Removal::AtOnce, 8),
        ("international", |rules| rules.kings = Kings::Killer, 3),
        ("international", |rules| rules.priority = Priority::MostPiecesThenKings, 6),
        ("russian", |rules| rules.crowning = Crowning::AtEnd, 3),
        ("english", |rules| rules.crowning = Crowning::AtOnce, 3),
        ("italian", |rules| rules.priority = Priority::MostPiecesThenKings, 6),
        ("frisian", |rules| rules.priority = Priority::MostPieces, 6),
        ("thai", |rules| rules.removal = Removal::AtOnce, 5),
        ("turkish", |rules| rules.removal = Removal::AfterMove, 8),
    ];
    for (name, mistake, most_pieces) in mistakes {
        let variant: Variant = name.parse().unwrap();
        let mut rules = variant.rules;
        mistake(&mut rules);
        let verdict = verify(variant, rules, Duplicates::Drop, VerifyOptions::default().generated);
        let fen = &verdict.finding.as_ref().unwrap_or_else(|| panic!("not found: {rules:?}")).difference.fen;
        assert!(Board::from_fen(variant, fen).unwrap().pieces().count() <= most_pieces, "{name}: {verdict}");
    }
}

#[test]
fn duplicates_of_a_circular_capture_are_found() {
    let variant = Variant::default();
    let difference = verify(variant, variant.rules, Duplicates::Keep, 5000).finding.unwrap().difference;
    assert!(difference.missing.is_empty() && !difference.extra.is_empty());
    assert!(difference.to_string().contains("repeats a legal move"), "{difference}");
}

#[test]
fn a_move_that_looks_like_its_claim_is_spelled_out() {
    let board = crate::board("international", "W:W13:B8");
    let forgets_to_crown = |board: &Board| {
        Ok(board.legal_moves()?.into_iter().map(|legal| Claim::Move(Move { crowns: false, ..legal })).collect())
    };
    let verdict = board.verify(&VerifyOptions::default(), &Control::new(), forgets_to_crown).unwrap();
    assert_eq!(verdict.finding.unwrap().difference.hints, ["13x2 captures 8, crowns, and leads to B:WK2:B."]);
}

#[test]
fn a_bug_below_the_start_comes_with_the_shortest_way_there() {
    let start = Board::new(Variant::default()).unwrap();
    let never_captures = |board: &Board| {
        Ok(board
            .move_texts(Duplicates::Drop)?
            .into_iter()
            .filter(|text| !text.contains('x'))
            .map(Claim::Text)
            .collect())
    };
    let finding = start.verify(&VerifyOptions::default(), &Control::new(), never_captures).unwrap().finding.unwrap();
    let (moves, mut board) = (finding.moves.unwrap(), start.clone());
    board.play_text(&moves.join(" ")).unwrap();
    assert_eq!((moves.len(), board.fen()), (2, finding.difference.fen));
    assert_eq!(finding.difference.missing, board.move_texts(Duplicates::Drop).unwrap());
    assert_eq!(Board::from_fen(Variant::default(), &finding.reduced.unwrap().fen).unwrap().pieces().count(), 2);
}

/// Whether a generator that gives `answer` for `board`, and is right elsewhere, passes.
fn agrees(board: &Board, answer: &str) -> boardcount::Result<bool> {
    let generator = |asked: &Board| {
        let texts =
            if asked.fen() == board.fen() { answer.into() } else { asked.move_texts(Duplicates::Drop)?.join(" ") };
        Ok(texts.split_whitespace().map(|text| Claim::Text(text.into())).collect())
    };
    let options = VerifyOptions { depth: 1, generated: 0, ..Default::default() };
    board.verify(&options, &Control::new(), generator).map(|verdict| verdict.finding.is_none())
}

#[test]
fn claims_as_text() {
    let board = &crate::board("international", "W:WK4:B13,20,32,37");
    for right in ["4x15 4x15", "4x15 4x27x38x15", "4x15x13x20x37 4x15=B:WK15:B37"] {
        assert_eq!(agrees(board, right), Ok(true), "{right}");
    }
    for wrong in ["4x15", "4x15 4x15 4x15", "4x27x38x15 4x27x38x15", "4x15 4x51", "4x15 4x15=B:W15:B37"] {
        assert_eq!(agrees(board, wrong), Ok(false), "{wrong}");
    }
    assert!(agrees(board, "ready").unwrap_err().to_string().contains("answered \"ready\""));
}

#[test]
fn a_claim_may_have_any_form_of_a_move() {
    for (variant, fen, answer, is_right) in [
        ("international", "W:W24:B8,19", "24x2x8x19=K", true),
        ("international", "W:W24:B8,19", "24x2=K=B:WK2:B", true),
        ("international", "W:W24:B8,19", "24x2=K=B:WK3:B", false),
        ("international", "W:W28:B23", "28x19=K", false),
        ("international", "W:WK4:B13,20,32,37", "4x27x15 4x31x15", true),
        ("international", "W:WK4:B13,20,32,37", "4x27x15 4x38x15", false),
        ("russian", "W:Wa1:Bh8", "ab2", true),
        ("russian", "W:Wa1:Bh8", "cb2", false),
    ] {
        assert_eq!(agrees(&crate::board(variant, fen), answer), Ok(is_right), "{answer}");
    }
}
