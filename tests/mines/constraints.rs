//! Bare constraints, against enumeration and against boards.

use boardcount::mines::{Cell, Constraints};
use boardcount::{BigUint, Control, ErrorKind};
use itertools::Itertools;
use rand::RngExt;

use crate::brute::{self, around, covered};
use crate::common::{Random, seeded};
use crate::{assert_close, solve};

/// A set of cells as a mask, and its mines.
type Rule = (u32, u32);

fn fits(layout: u32, rules: &[Rule]) -> bool {
    rules.iter().all(|&(cells, mines)| (layout & cells).count_ones() == mines)
}

/// Rules of any width that a random layout keeps, and that layout's mines.
fn random_rules(random: &mut Random, cells: usize) -> (Vec<Rule>, u32) {
    let mut mask = |share| (0..cells).map(|cell| u32::from(random.random_bool(share)) << cell).sum::<u32>();
    let (layout, shape) = (mask(0.4), mask(0.5) as usize);
    // With cell 0 in every rule, that cell may have more rules than a cell of a grid.
    let rules = (0..1 + shape % 11).map(|_| mask([0.15, 0.3, 0.85][shape % 3]) | u32::from(shape % 4 == 0));
    (rules.map(|cells| (cells, (layout & cells).count_ones())).collect(), layout.count_ones())
}

fn constraints(cells: usize, rules: &[Rule]) -> Constraints {
    let mut constraints = Constraints::new(cells).unwrap();
    for &(mask, mines) in rules {
        constraints.add(&(0..cells).filter(|cell| mask >> cell & 1 == 1).collect_vec(), mines as usize).unwrap();
    }
    constraints
}

#[test]
fn odds_and_proofs_agree_with_enumeration() {
    const CELLS: usize = 12;
    let (mut random, control) = (seeded(1), Control::new());
    for round in 0..150 {
        let (rules, mines) = random_rules(&mut random, CELLS);
        let (total, density) = [(Some(mines), None), (None, Some(0.25)), (None, None)][round % 3];
        let with_total =
            |rules: &[Rule]| rules.iter().copied().chain(total.map(|mines| (u32::MAX, mines))).collect_vec();
        let layouts = |rules: &[Rule]| (0..1 << CELLS).filter(|&layout| fits(layout, rules)).collect_vec();
        let (all, mut constraints) = (layouts(&with_total(&rules)), constraints(CELLS, &rules));
        constraints.set_mines(total.map(|mines| mines as usize));
        let odds = constraints.solve(density, &control).unwrap();
        assert_eq!(odds.layouts, total.map(|_| all.len().into()));
        let weight = |layout: &u32| 3f64.powi(-(layout.count_ones() as i32));
        for cell in 0..CELLS {
            let risk = all.iter().filter(|&layout| layout >> cell & 1 == 1).map(weight).sum::<f64>()
                / all.iter().map(weight).sum::<f64>();
            let is_certain = risk.fract() == 0.0;
            assert_eq!(odds.probabilities[cell].is_some(), is_certain || total.is_some() || density.is_some());
            odds.probabilities[cell].inspect(|&found| assert_close(found, risk));
            if cell % 4 == 0 {
                let proof = constraints.hint(Some(cell), &control).unwrap();
                assert_eq!(proof.is_some(), is_certain);
                let Some(proof) = proof else { continue };
                let used = proof.numbers.iter().map(|&rule| rules[rule]).collect_vec();
                let fitting = layouts(&if proof.uses_total { with_total(&used) } else { used });
                assert!(fitting.iter().all(|layout| (layout >> cell & 1 == 1) == proof.is_mine), "{rules:?} {proof}");
            }
        }
    }
}

#[test]
fn a_board_as_constraints_has_the_same_odds() {
    let mut random = seeded(2);
    for _ in 0..200 {
        let board = brute::random_board(&mut random, 40);
        let cells = covered(&board);
        let mut constraints = Constraints::new(cells.len()).unwrap();
        constraints.set_mines(board.mines());
        let indices = |places: Vec<_>| cells.iter().positions(|cell| places.contains(cell)).collect_vec();
        for (place, &cell) in board.places().zip(board.cells()) {
            match cell {
                Cell::Revealed(mines) => constraints.add(&indices(around(board.size(), place).collect()), mines.into()),
                Cell::Mine => constraints.add(&indices(vec![place]), 1),
                _ => continue,
            }
            .unwrap();
        }
        let (odds, solution) = (constraints.solve(None, &Control::new()).unwrap(), solve(&board.to_string()));
        assert_eq!(odds.layouts, solution.layouts(&Control::new()).ok());
        for (&place, found) in cells.iter().zip(odds.probabilities) {
            assert_close(found.unwrap(), solution.probability(place).unwrap());
        }
    }
}

#[test]
fn a_constraint_may_have_any_number_of_cells() {
    let mut constraints = Constraints::new(100).unwrap();
    constraints.add(&(0..60).collect_vec(), 30).unwrap();
    constraints.set_mines(31);
    let odds = constraints.solve(None, &Control::new()).unwrap();
    // That is 60 choose 30, times 40.
    assert_eq!(odds.layouts, Some(BigUint::from(118_264_581_564_861_424u64) * 40u32));
    assert_close(odds.probabilities[7].unwrap(), 0.5);
    assert_close(odds.probabilities[99].unwrap(), 0.025);
}

#[test]
fn text_names_cells_and_constraints() {
    let text =
        "\u{feff}# A remark\r\nMines: 2\rcells: 5\r\n\r\nthe 1 at top: a, b = 1\r\na + b + (1,2) = 1 # another\r\n";
    let constraints: Constraints = text.parse().unwrap();
    let odds = constraints.solve(None, &Control::new()).unwrap();
    let report = constraints.report(&odds).to_string();
    assert_eq!(report.split_whitespace().join(" "), "50.0% a 50.0% b safe (1,2) 50.0% 2 other cells Layouts: 4");
    let proof = constraints.hint(Some(constraints.cell_named("(1,2)").unwrap()), &Control::new()).unwrap().unwrap();
    assert!(proof.steps[0].starts_with("The 1 at top needs 1 mine, in cells that it shares with the rule on line 6."));
}

#[test]
fn text_is_read_as_people_type_it() {
    let report = |text: &str| {
        let constraints: Constraints = text.parse().unwrap();
        constraints.report(&constraints.solve(None, &Control::new()).unwrap()).to_string()
    };
    let clean = report("a b (1,2) = 1\nb (1,2) = 1\nmines: 2\ncells: 4");
    for text in ["a+b+(1,2)=1\nb+(1, 2)=1\nmines = 2\nCells=4", "a,b,( 1,2 ) = 1\nb;(1,2) = 1\nMINES=2\ncells : 4"] {
        assert_eq!(report(text), clean, "{text}");
    }
}

#[test]
fn bad_constraints_are_refused_with_their_cause() {
    for (text, kind, cause) in [
        ("a b = 1\na b", ErrorKind::Parse, "line 2: \"a b\" is none of"),
        ("1,2 1,3 = 1", ErrorKind::Parse, "is ambiguous"),
        ("(1,2 b = 1", ErrorKind::Parse, "do not match"),
        ("a) (b = 1", ErrorKind::Parse, "do not match"),
        ("a b = x", ErrorKind::Parse, "line 1: \"x\" is not a number"),
        ("a a = 1", ErrorKind::InvalidArgument, "line 1: a is in the constraint twice"),
        ("a\u{1b} = 1", ErrorKind::InvalidArgument, "is not a name"),
        ("cells: 1\na b = 1", ErrorKind::Parse, "name 2 cells"),
        ("cells: 4000001", ErrorKind::InvalidArgument, "at most 4000000 cells"),
        ("", ErrorKind::Parse, "no constraint"),
        ("x: a b = 3", ErrorKind::Illegal, "x has only 2 cells"),
        ("x: = 1", ErrorKind::Illegal, "x has only 0 cells"),
        ("x: a b = 1\nw: d e = 1\ny: b c = 1\nz: a c = 1", ErrorKind::Illegal, "x, y and z cannot all be right"),
        ("mines: 3\ncells: 3\na b = 1", ErrorKind::Illegal, "fit a total of 1 to 2 mines, not 3"),
    ] {
        let error = text.parse().and_then(|it: Constraints| it.solve(None, &Control::new())).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{text}: {error}");
    }
}
