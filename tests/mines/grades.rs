//! Grades, against a plain player for each kind of reasoning, and boards of a given difficulty.

use std::time::Duration;

use boardcount::mines::{
    self, Board, Cell, DeduceOptions, Difficulty, Edges, Game, GenerateOptions, Minefield, Start, State,
};
use boardcount::{Bytes, Control, Coordinates, ErrorKind};
use itertools::Itertools;

use crate::brute::{around, covered};
use crate::checker::{Facts, demand, proves};

fn game(text: &str) -> Game {
    Game { start: Start::Opening, ..text.parse().unwrap() }
}

/// What single numbers decide; `None` if one is broken.
fn singles(board: &Board, numbers: &[Coordinates], facts: &Facts) -> Option<Vec<(Coordinates, bool)>> {
    let mut found = Vec::new();
    for (cells, need) in numbers.iter().map(|&number| demand(board, number, facts)) {
        (0..=cells.len() as i32).contains(&need).then_some(())?;
        found.extend(cells.iter().filter(|_| need == 0 || need == cells.len() as i32).map(|&cell| (cell, need > 0)));
    }
    Some(found)
}

/// What one kind of reasoning decides.
fn conclusions(board: &Board, facts: &Facts, kind: Difficulty) -> Vec<(Coordinates, bool)> {
    let is_open = |place| matches!(board.get(place), Some(Cell::Revealed(_)));
    let numbers =
        board.places().filter(|&place| is_open(place) && !demand(board, place, facts).0.is_empty()).collect_vec();
    let claims = covered(board).into_iter().filter(|cell| !facts.contains_key(cell)).cartesian_product([false, true]);
    let by_pair = |&claim: &(Coordinates, bool)| {
        let near = numbers.iter().filter(|(x, y)| x.abs_diff(claim.0.0).max(y.abs_diff(claim.0.1)) <= 3);
        around(board.size(), claim.0)
            .filter(|&own| is_open(own))
            .cartesian_product(near)
            .any(|(own, &other)| own != other && proves(board, &[own, other], false, facts, claim))
    };
    let by_chain = |&(cell, is_mine): &(Coordinates, bool)| {
        let mut supposed: Facts = facts.clone().into_iter().chain([(cell, !is_mine)]).collect();
        !is_mine && (0..3).any(|_| singles(board, &numbers, &supposed).map(|found| supposed.extend(found)).is_none())
    };
    let whole = DeduceOptions { edges: Some(Edges::CLOSED), density: None };
    match kind {
        Difficulty::Single => singles(board, &numbers, facts).unwrap(),
        Difficulty::Pair => claims.filter(by_pair).collect(),
        Difficulty::Chain => claims.filter(by_chain).collect(),
        Difficulty::Cases => {
            let deduction = mines::deduce(board, &whole, &Control::new()).unwrap();
            claims.filter(|&(cell, is_mine)| deduction.probability(cell) == Some(is_mine.into())).collect()
        }
        _ => {
            let solution = mines::solve(board, &Control::new()).unwrap();
            claims.filter(|&(cell, is_mine)| solution.probability(cell) == Some(is_mine.into())).collect()
        }
    }
}

/// The game as far as reasoning up to `limit` takes it.
fn play(layout: &Board, first_click: Coordinates, limit: Difficulty) -> Minefield {
    let (mut field, mut facts) = (Minefield::with_layout(layout).unwrap(), Facts::new());
    field.open(first_click).unwrap();
    loop {
        let kinds = Difficulty::ALL.into_iter().filter(|&kind| kind <= limit && field.state() == State::Playing);
        let mut found = kinds.map(|kind| conclusions(field.board(), &facts, kind));
        let Some(found) = found.find(|found| !found.is_empty()) else { return field };
        for (cell, is_mine) in found {
            if is_mine {
                facts.insert(cell, true);
            } else if field.state() == State::Playing {
                field.open(cell).unwrap();
            }
        }
    }
}

/// Checks that the grade of `layout` is the easiest reasoning that gets as far as any.
fn check_grade(layout: &Board, first_click: Coordinates) -> mines::Grade {
    let grade = mines::grade(layout, first_click, &Control::new()).unwrap();
    let end = play(layout, first_click, Difficulty::Total);
    assert_eq!(grade.guess.as_ref().map(|guess| &guess.position), (end.state() != State::Won).then_some(end.board()));
    let easiest = Difficulty::ALL.into_iter().find(|&limit| play(layout, first_click, limit) == end);
    assert_eq!(Some(grade.difficulty), easiest, "{layout}");
    grade
}

#[test]
fn random_boards_get_the_grade_of_a_plain_player() {
    let mut guesses = 0;
    for index in 0..100 {
        let mut field = Minefield::new(&game("8x7x12"), 1, index).unwrap();
        field.open((3, 3)).unwrap();
        guesses += usize::from(check_grade(field.layout().unwrap(), (3, 3)).needs_guess());
    }
    assert!((20..80).contains(&guesses));
}

#[test]
fn generated_boards_have_exactly_their_difficulty() {
    for difficulty in Difficulty::ALL.map(Some).into_iter().chain([None]) {
        let options = GenerateOptions { difficulty, boards: 10, seed: 3, ..GenerateOptions::default() };
        for board in mines::generate_series(&game("9x7x14"), &options, &Control::new()).unwrap() {
            let grade = check_grade(&board.puzzle.layout, board.puzzle.first_click);
            assert!(!grade.needs_guess() && grade.difficulty == board.difficulty);
            assert!(difficulty.is_none_or(|wanted| wanted == board.difficulty));
        }
        for board in mines::generate_series(&game("expert"), &options, &Control::new()).unwrap() {
            let grade = mines::grade(&board.puzzle.layout, board.puzzle.first_click, &Control::new()).unwrap();
            assert_eq!((grade.needs_guess(), grade.difficulty), (false, board.difficulty));
        }
    }
}

#[test]
fn each_board_of_a_series_follows_from_its_own_seed() {
    let options = GenerateOptions { boards: 20, seed: 1, ..GenerateOptions::default() };
    let series = |threads| mines::generate_series(&game("beginner"), &options, &Control::new().with_threads(threads));
    let boards = series(1).unwrap();
    assert!(Ok(&boards) == series(3).as_ref() && boards.iter().map(|board| &board.puzzle.layout).all_unique());
    for board in boards {
        assert_eq!(mines::generate(&game("beginner"), None, board.seed, &Control::new()), Ok(board.puzzle));
    }
}

/// Seeds are published, so these checksums of the boards must never change.
#[test]
fn a_seed_gives_the_same_board_in_every_release() {
    let checksum = |difficulty: Option<Difficulty>| {
        // A narrow board of a given difficulty takes long to find.
        let games = &["beginner", "expert", "16x16x64", "20x4x16"][..if difficulty.is_some() { 3 } else { 4 }];
        let boards = games.iter().cartesian_product(1..=5).map(|(text, seed)| {
            let options = GenerateOptions { difficulty, seed, ..GenerateOptions::default() };
            mines::generate_series(&game(text), &options, &Control::new()).unwrap()[0].puzzle.to_string()
        });
        crc32fast::hash(boards.collect::<String>().as_bytes())
    };
    assert_eq!(checksum(None), 3_276_552_053);
    assert_eq!(
        Difficulty::ALL.map(Some).map(checksum),
        [1_587_118_087, 1_452_255_090, 3_212_916_902, 3_472_123_263, 3_504_943_312]
    );
}

#[test]
fn a_difficulty_that_cannot_be_reached_is_refused() {
    let options = GenerateOptions { difficulty: Some(Difficulty::Cases), ..GenerateOptions::default() };
    let control = Control::new().with_time_limit(Duration::from_millis(30));
    let error = mines::generate_series(&game("5x5x1"), &options, &control).unwrap_err();
    assert!(error.kind() == ErrorKind::Failed && error.to_string().contains("no 5x5x1 board of difficulty cases"));

    let many = GenerateOptions { boards: usize::MAX, ..GenerateOptions::default() };
    let error =
        mines::generate_series(&game("expert"), &many, &Control::new().with_memory(Bytes(1 << 30))).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::OutOfMemory);
}

#[test]
fn the_3bv_counts_openings_and_lone_numbers() {
    let bbbv = |text: &str| mines::grade(&text.parse().unwrap(), (0, 0), &Control::new()).unwrap().bbbv;
    assert_eq!([bbbv("3x3x1\nHHH\nHIH\nHHH"), bbbv("7x1x2\nHHIHIHH"), bbbv("2x2x0\nHH\nHH")], [8, 3, 1]);
}
