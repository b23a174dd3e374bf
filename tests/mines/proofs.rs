//! Hints, against an independent checker and a search of all sets of numbers.

use boardcount::mines::{self, Board, Cell, Difficulty, Edges, GridStyle, Hint, HintOptions};
use boardcount::{Control, Coordinates, ErrorKind};
use itertools::Itertools;

use crate::brute::{self, around, covered};
use crate::checker::{check, proves, trusted_mines};
use crate::common::seeded;
use crate::corpus::{board_of, records};
use crate::solve;

fn hint(board: &Board, cell: Option<Coordinates>) -> Hint {
    mines::hint(board, &HintOptions { cell, ..HintOptions::default() }, &Control::new()).unwrap()
}

fn hint_for(text: &str, cell: Coordinates) -> String {
    hint(&text.parse().unwrap(), Some(cell)).to_string()
}

fn numbers_with_covered_cells(board: &Board) -> Vec<Coordinates> {
    let is_number = |place| matches!(board.get(place), Some(Cell::Revealed(_)));
    board.places().filter(|&place| is_number(place) && !around(board.size(), place).all(is_number)).collect()
}

#[test]
fn every_certain_cell_is_proved_from_the_fewest_numbers() {
    let (mut random, mut seen) = (seeded(1), Vec::new());
    for _ in 0..400 {
        let board = brute::random_board(&mut random, 22);
        let (solution, facts) = (solve(&board.to_string()), trusted_mines(&board));
        let (all_numbers, mut easiest) = (numbers_with_covered_cells(&board), Vec::new());
        for cell in covered(&board).into_iter().filter(|cell| !facts.contains_key(cell)) {
            let (hint, risk) = (hint(&board, Some(cell)), solution.probability(cell).unwrap());
            assert_eq!(
                hint.proof().map(|proof| f64::from(proof.is_mine)),
                Some(risk).filter(|risk| risk.fract() == 0.0)
            );
            let Some(proof) = hint.proof() else { continue };
            check(&board, proof);
            let is_proof =
                |numbers: &[_], uses_total| proves(&board, numbers, uses_total, &facts, (cell, proof.is_mine));
            if proof.uses_total {
                assert!(!is_proof(&all_numbers, false), "{board}{hint}");
            }
            // Where there are too many smaller sets to try, only those within the proof are tried.
            let is_small = !proof.uses_total && proof.numbers.len() <= 4 && all_numbers.len() <= 12;
            let pool = if is_small { &all_numbers } else { &proof.numbers }.iter().copied();
            let mut smaller =
                proof.numbers.len().checked_sub(1).into_iter().flat_map(|len| pool.clone().combinations(len));
            assert!(!smaller.any(|numbers| is_proof(&numbers, proof.uses_total)), "{board}{hint}");
            if !(proof.is_mine && board.get(cell) == Some(Cell::Flag)) {
                easiest.push((proof.uses_total, if proof.uses_total { 0 } else { proof.numbers.len() }));
            }
            seen.push(proof.difficulty);
        }
        let chosen = hint(&board, None);
        assert_eq!(chosen.wrong_flags(), solution.wrong_flags(), "{board}");
        chosen.proof().inspect(|proof| check(&board, proof));
        let size =
            chosen.proof().map(|proof| (proof.uses_total, if proof.uses_total { 0 } else { proof.numbers.len() }));
        assert_eq!(size, easiest.into_iter().min(), "{board}{chosen}");
    }
    assert!(Difficulty::ALL.iter().all(|kind| seen.contains(kind)));
}

#[test]
fn real_positions_get_proofs_that_check() {
    let mut sizes = Vec::new();
    for record in records("typical.jsonl").into_iter().filter(|record| board_of(record).size().area() <= 480) {
        let board = board_of(&record);
        for cell in solve(&board.to_string()).safe_cells().into_iter().take(3) {
            let hint = hint(&board, Some(cell));
            check(&board, hint.proof().unwrap());
            sizes.push(hint.proof().unwrap().numbers.len());
        }
    }
    sizes.sort_unstable();
    assert!(sizes.len() > 100 && sizes[sizes.len() / 2] <= 4, "{sizes:?}");
}

#[test]
fn the_textbook_patterns_read_as_a_player_would_put_them() {
    assert_eq!(
        hint_for("2x2x1\n1H\n11", (1, 0)),
        "The 1 at (0,0) has only 1 cell that can hold its mine, so (1,0) is a mine.\n"
    );
    assert_eq!(
        hint_for("4x2x2\nHHHH\n11HH", (2, 0)),
        "The 1 at (0,1) needs 1 mine, in cells that it shares with the 1 at (1,1). That is all that the latter needs, \
         so (2,0) is safe.\n"
    );
    let explanation = solve("3x2x2\nHHH\n121").explain(&Control::new()).unwrap();
    assert_eq!(explanation.proofs.iter().map(|proof| proof.cell).collect_vec(), [(1, 0), (0, 0), (2, 0)]);
    assert!(explanation.to_string().contains("Why (1,0) is safe") && !explanation.to_string().contains("0 regions"));
}

#[test]
fn a_hint_passes_over_flagged_mines_and_corrects_wrong_flags() {
    let cell = |text: &str, safe_only| {
        let options = HintOptions { safe_only, ..HintOptions::default() };
        mines::hint(&text.parse().unwrap(), &options, &Control::new()).unwrap().proof().map(|proof| proof.cell)
    };
    assert_eq!([cell("4x1x1\n1H1H", false), cell("4x1x1\n1H1H", true)], [Some((1, 0)), Some((3, 0))]);
    assert_eq!([cell("4x1x1\n1F1F", false), cell("5x1x2\n1FHHH", false)], [Some((3, 0)), None]);
    assert_eq!(cell("5x1x3\n1FHFH", false), None);
    assert_eq!(cell("5x1x4\n1FFFH", false), Some((4, 0)));
}

#[test]
fn a_hint_names_the_wrong_flags_whichever_cell_it_is_about() {
    // The 1 takes the only mine, so the flags that touch no number are wrong.
    let board = "6x1x1\n1FFHFF".parse().unwrap();
    for cell in [None, Some((1, 0)), Some((3, 0)), Some((5, 0))] {
        assert_eq!(hint(&board, cell).wrong_flags(), [(2, 0), (4, 0), (5, 0)]);
    }
    assert_eq!(hint(&"4x1\n0FFF".parse().unwrap(), None).wrong_flags(), [(1, 0)]);
}

#[test]
fn a_hint_says_why_it_has_no_proof() {
    assert_eq!(hint_for("3x1x1\nH1H", (0, 0)), "(0,0) is not certain: it is a mine in 50.0% of the layouts.\n");
    assert!(hint(&"3x1x1\nH1H".parse().unwrap(), None).to_string().contains("a guess, with a risk of at least 50.0%"));
    assert!(hint(&"2x1x1\n1F".parse().unwrap(), None).to_string().contains("The game is won"));
    assert!(!hint(&"2x1\n00".parse().unwrap(), None).to_string().contains("won"));
    assert!(hint(&"3x1x1\nHHH".parse().unwrap(), None).to_string().contains("the first click safe"));
    assert_eq!(hint_for("2x1x1\n1I", (1, 0)), "(1,0) is a mine that is taken on trust.\n");
    let refusal = |text: &str, cell| {
        mines::hint(&text.parse().unwrap(), &HintOptions { cell, ..HintOptions::default() }, &Control::new())
            .unwrap_err()
    };
    assert_eq!(refusal("2x2x1\n1H\n0H", None).to_string(), crate::refusal("2x2x1\n1H\n0H"));
    assert_eq!(refusal("2x1x1\n0I", Some((1, 0))).kind(), ErrorKind::Illegal);
    for impossible in ["2x1x0\n1H", "2x1x9\n1H", "2x1\n80", "1x1x0\n1"] {
        assert_eq!(refusal(impossible, None).kind(), ErrorKind::Illegal);
    }
    assert!([(0, 0), (2, 0)].iter().all(|&cell| refusal("2x1x1\n1H", Some(cell)).kind() == ErrorKind::InvalidArgument));
}

#[test]
fn without_a_total_a_proof_holds_whichever_edges_are_cut() {
    let board: Board = "HHH\n111\n000".parse().unwrap();
    assert_eq!(hint(&board, None).proof(), None);
    let closed = HintOptions { edges: Some(Edges::CLOSED), ..HintOptions::default() };
    assert!(mines::hint(&board, &closed, &Control::new()).unwrap().proof().is_some());
    let part = hint(&"HHHH\n1221\n0000".parse().unwrap(), Some((1, 0)));
    assert!(part.proof().is_some_and(|proof| proof.is_mine && !proof.uses_total));
}

#[test]
fn a_proof_on_part_of_a_board_first_names_the_unseen_cells() {
    let steps = hint(&"HHHH\n1221\n0000".parse().unwrap(), Some((1, 0))).steps().to_vec();
    assert!(steps[0].starts_with("The board may go on, so the numbers may also count (4,0)"), "{steps:?}");
    let inner = hint(&"HHH\nH8H\nHHH".parse().unwrap(), Some((0, 0)));
    assert!(inner.steps().len() == 1 && inner.steps()[0].starts_with("The 8 at (1,1)"), "{inner}");
}

#[test]
fn part_of_a_board_without_a_proof_gets_the_assumption_that_gives_one() {
    let start = "(2,0) is not certain from these numbers.";
    assert_eq!(hint_for("F2?\nF3?\n12?", (2, 0)), format!("{start} If the flags are right, (2,0) is safe.\n"));
    assert_eq!(
        hint_for("????\n1111\n0000", (2, 0)),
        format!("{start} If the board ends on the left, (2,0) is safe.\n")
    );
    let stated = HintOptions { cell: Some((2, 0)), edges: Some(Edges::OPEN), ..HintOptions::default() };
    let board = "????\n1111\n0000".parse().unwrap();
    assert_eq!(mines::hint(&board, &stated, &Control::new()).unwrap().steps(), [start]);
    // On a whole board, a flag that the numbers do not prove is a guess.
    assert!(!hint_for("3x1x1\nF1H", (2, 0)).contains("If"));
}

#[test]
fn pictures_mark_the_numbers_of_the_proof() {
    let board: Board = "4x2x2\nHHHF\n11HH".parse().unwrap();
    let hint = hint(&board, Some((2, 0)));
    let (grid, svg) = (hint.grid(GridStyle::default()).to_string(), hint.svg());
    assert!(grid.contains("0   ?   ? [?]   F\n1 [1] [1]   ?   ?\n"), "{grid}");
    assert_eq!(format!("{grid}{hint}").parse(), Ok(board));
    assert_eq!([svg.matches("class=\"evidence\"").count(), svg.matches("class=\"chosen\"").count()], [2, 1]);
}
