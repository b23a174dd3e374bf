//! Seeded play, and boards that need no guess.

use std::time::Duration;

use boardcount::mines::{self, Board, Cell, Game, Record, Start};
use boardcount::{Bytes, Control, ErrorKind};

use crate::brute::around;

fn game(text: &str, start: Start) -> Game {
    Game { start, ..text.parse().unwrap() }
}

fn play(text: &str, start: Start, games: u64) -> Record {
    mines::play(&game(text, start), games, 1, &Control::new()).unwrap()
}

#[test]
fn a_series_depends_on_its_seed_and_not_on_the_threads() {
    let wins = |seed, threads| {
        mines::play(&game("8x8x14", Start::Safe), 300, seed, &Control::new().with_threads(threads)).unwrap().wins
    };
    assert_eq!(wins(1, 1), wins(1, 3));
    assert_ne!([wins(1, 1), wins(2, 1)], [wins(3, 1), wins(4, 1)]);
}

#[test]
fn the_player_cannot_see_the_mines() {
    // After the first click shows 1 or 2, the three other cells look alike whatever is opened.
    for (text, rate) in [("2x2x1", 1.0 / 3.0), ("2x2x2", 1.0 / 3.0), ("2x2x3", 1.0), ("3x3x0", 1.0), ("1x1x0", 1.0)] {
        assert!((play(text, Start::Safe, 5000).win_rate() - rate).abs() < 0.025, "{text}");
    }
}

/// The deals are seeded, so these floors are not blurred by luck. Each is the wins of the present player, less the few
/// games that a change of tie-breaks or rounding can turn.
#[test]
fn the_player_keeps_its_strength() {
    for (text, start, games, wins, tolerance) in [
        ("expert", Start::Safe, 3000, 1240, 25),
        ("intermediate", Start::Safe, 2000, 1560, 12),
        ("beginner", Start::Safe, 4000, 3664, 10),
        ("beginner", Start::Opening, 2000, 1948, 4),
    ] {
        let record = play(text, start, games);
        assert!((wins - tolerance..wins + 4 * tolerance).contains(&record.wins), "{text}: {record}");
    }
}

#[test]
#[ignore = "minutes"]
fn the_expert_win_rate_matches_the_best_published() {
    // Hill's Java solver wins 41.13% of classic expert games.
    let record = play("expert", Start::Safe, 100_000);
    assert!(record.confidence_interval().1 > 0.4113, "{record}");
}

#[test]
fn the_interval_is_wilsons() {
    let (low, high) = Record::new(100, 50).confidence_interval();
    assert!((low - 0.403_83).abs() < 1e-5 && (high - 0.596_17).abs() < 1e-5);
    assert_eq!(Record::new(1000, 1000).confidence_interval().1, 1.0);
}

#[test]
fn too_many_mines_are_refused() {
    for game in [game("3x3x9", Start::Safe), game("3x3x6", Start::Opening)] {
        assert_eq!(mines::play(&game, 1, 0, &Control::new()).unwrap_err().kind(), ErrorKind::InvalidArgument);
    }
}

#[test]
fn generated_boards_need_no_guess() {
    let control = Control::new();
    for (seed, text) in
        (0..).zip(["beginner", "expert", "30x16x170", "30x16x300", "50x40x450", "4x4x3", "30x4x42", "40x1x9"])
    {
        let game = game(text, Start::Opening);
        let mines::Puzzle { first_click, layout, .. } = mines::generate(&game, None, seed, &control).unwrap();
        assert_eq!(layout.get(first_click), Some(Cell::Revealed(0)));
        assert_eq!(layout.cells().iter().filter(|cell| **cell == Cell::Mine).count(), game.mines);
        let (mut view, mut safe, mut opened) = (Board::new(game.size, game.mines).unwrap(), vec![first_click], 0);
        while !safe.is_empty() {
            for &place in &safe {
                let number = around(game.size, place).filter(|&near| layout.get(near) == Some(Cell::Mine)).count();
                assert_eq!(layout.get(place), Some(Cell::Revealed(number as u8)));
                view.set(place, Cell::Revealed(number as u8)).unwrap();
            }
            opened += safe.len();
            safe = mines::solve(&view, &control).unwrap().safe_cells();
        }
        assert_eq!(opened + game.mines, game.size.area());
    }
}

#[test]
fn the_generator_says_when_it_finds_nothing() {
    let control = Control::new().with_time_limit(Duration::from_millis(50));
    let error = mines::generate(&game("2x2x1", Start::Safe), None, 0, &control).unwrap_err();
    assert!(error.kind() == ErrorKind::Failed && error.to_string().contains("found no 2x2x1 board"));
}

/// Checks that over `boards` boards, no row or column is more than 4 points from the overall share of mines.
fn check_spread(text: &str, start: Start, first: (usize, usize), boards: u64) {
    let game = game(text, start);
    let (mut columns, mut rows) = (vec![[0.0; 2]; game.size.width], vec![[0.0; 2]; game.size.height]);
    for seed in 0..boards {
        let layout = mines::generate(&game, Some(first), seed, &Control::new()).unwrap().layout;
        for ((x, y), &cell) in layout.places().zip(layout.cells()) {
            if x.abs_diff(first.0).max(y.abs_diff(first.1)) > 1 {
                for [mines, cells] in [&mut columns[x], &mut rows[y]] {
                    *mines += f64::from(cell == Cell::Mine);
                    *cells += 1.0;
                }
            }
        }
    }
    let overall = rows.iter().map(|row| row[0]).sum::<f64>() / rows.iter().map(|row| row[1]).sum::<f64>();
    for (line, [mines, cells]) in columns.iter().chain(&rows).enumerate() {
        assert!((mines / cells - overall).abs() < 0.04, "{text}: line {line} has {}, not {overall}", mines / cells);
    }
}

#[test]
fn dense_boards_are_not_skewed() {
    check_spread("30x16x170", Start::Opening, (15, 8), 1000);
    check_spread("16x30x170", Start::Safe, (0, 0), 300);
}

#[test]
fn small_and_narrow_boards_are_not_skewed() {
    for (text, first) in [("9x9x28", (0, 0)), ("8x8x22", (1, 1)), ("6x6x12", (3, 3)), ("5x20x35", (2, 10))] {
        check_spread(text, Start::Opening, first, 1000);
    }
}

#[test]
fn threads_that_the_memory_cannot_pay_for_are_not_used() {
    for (text, games, megabytes) in [("300x300x900", 8, 16), ("5x5x8", 40, 20)] {
        let control = Control::new().with_memory(Bytes(megabytes << 20));
        let record = |threads| mines::play(&game(text, Start::Safe), games, 1, &control.clone().with_threads(threads));
        assert_eq!(record(1024).unwrap(), record(1).unwrap());
    }
}
