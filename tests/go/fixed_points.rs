//! Boards with fixed points: against brute force when small, and against identities when larger.

use boardcount::go::{self, Board, CountOptions, Point};
use boardcount::{BigUint, Bytes, Control, ErrorKind};
use num_traits::ToPrimitive;
use rand::RngExt;

use crate::brute_force::{COLOURS, has_liberty, legal_positions, random_board};
use crate::common::seeded;
use crate::{known_count, open_board};

fn legal(board: &Board) -> BigUint {
    go::count_with(board, &verified(), &Control::new()).unwrap().legal
}

/// On all but the largest boards the check is a sweep, whichever method the count takes.
fn verified() -> CountOptions {
    let mut options = CountOptions::default();
    options.verify = true;
    options
}

fn stones(position: &Board) -> usize {
    position.points().iter().filter(|point| point.is_stone()).count()
}

#[test]
fn every_question_agrees_with_brute_force() {
    let (mut random, control, mut solvable) = (seeded(1), Control::new(), 0);
    for _ in 0..500 {
        let board = random_board(&mut random, 6, 8);
        let positions = legal_positions(&board);
        let count = go::count_with(&board, &verified(), &control).unwrap();
        assert_eq!(count.legal, positions.len().into(), "\n{board}");
        assert_eq!(count.illegal, (3usize.pow(board.free_points() as u32) - positions.len()).into(), "\n{board}");
        assert_eq!(board.is_legal(), !positions.is_empty(), "\n{board}");

        let mut by_stones = vec![BigUint::ZERO; stones(&board) + board.free_points() + 1];
        positions.iter().for_each(|position| by_stones[stones(position)] += 1u8);
        assert_eq!(go::count_by_stones(&board, &control).unwrap().counts(), by_stones, "\n{board}");

        if positions.is_empty() {
            assert_eq!(go::occupancy(&board, &control).unwrap_err().kind(), ErrorKind::Illegal);
            continue;
        }
        solvable += 1;
        for (index, found) in go::occupancy(&board, &control).unwrap().probabilities().iter().enumerate() {
            for (colour, found) in COLOURS.into_iter().zip(found) {
                let share = positions.iter().filter(|position| position.points()[index] == colour).count() as f64
                    / positions.len() as f64;
                assert!(
                    (found - share).abs() <= 1e-15 * share,
                    "point {index} is {colour:?}: {found} for {share}\n{board}"
                );
            }
        }
    }
    assert!(solvable > 250);
}

#[test]
fn the_dead_groups_are_the_stones_without_a_liberty() {
    let (mut random, mut groups) = (seeded(12), 0);
    for board in (0..300).map(|_| random_board(&mut random, 6, 0)) {
        let mut unnamed: Vec<_> = (0..board.size().height)
            .flat_map(|y| (0..board.size().width).map(move |x| (x, y)))
            .filter(|place| board.get(*place).unwrap().is_stone() && !has_liberty(&board, *place, &mut Vec::new()))
            .collect();
        for group in board.dead_groups() {
            let mut connected = Vec::new();
            has_liberty(&board, unnamed[0], &mut connected);
            connected.sort_by_key(|&(x, y)| (y, x));
            assert_eq!((Some(group.colour), &group.stones), (board.get(unnamed[0]), &connected), "\n{board}");
            unnamed.retain(|place| !connected.contains(place));
            groups += 1;
        }
        assert!(unnamed.is_empty(), "\n{board}");
    }
    assert!(groups > 300, "{groups}");
}

#[test]
fn points_have_go_coordinates() {
    let board = open_board(700, 19);
    let names =
        [(0, 18), (7, 0), (8, 0), (24, 9), (25, 9), (50, 9), (650, 9)].map(|place| board.point_name(place).unwrap());
    assert_eq!(names, ["A1", "H19", "J19", "Z10", "AA10", "BA10", "AAA10"]);
    assert_eq!(board.point_name((0, 19)), None);
}

/// Too large for brute force, and large enough for several primes, full SIMD packs and more than one sweep.
#[test]
fn fixing_a_point_splits_the_count_as_its_probabilities_say() {
    let mut random = seeded(2);
    for _ in 0..12 {
        let (width, height) = (random.random_range(4..=7), random.random_range(6..=14));
        let mut board = open_board(width, height);
        for _ in 0..random.random_range(0..8) {
            let point = [Point::Empty, Point::Black, Point::White, Point::Off][random.random_range(0..4)];
            board.set((random.random_range(0..width), random.random_range(0..height)), point).unwrap();
        }
        let index = random.random_range(0..width * height);
        board.points_mut()[index] = Point::Free;
        let (total, occupancy) = (legal(&board), go::occupancy(&board, &Control::new()).unwrap());
        let parts = COLOURS.map(|colour| {
            let mut board = board.clone();
            board.points_mut()[index] = colour;
            legal(&board)
        });
        assert_eq!(parts.iter().sum::<BigUint>(), total, "\n{board}");
        for (part, found) in parts.iter().zip(occupancy.probabilities()[index]) {
            assert!((part.to_f64().unwrap() / total.to_f64().unwrap() - found).abs() < 1e-15, "\n{board}");
        }
    }
}

/// A lone stone is counted in both colours at once, unless there is a checkpoint.
#[test]
fn a_lone_stone_has_half_of_the_positions_with_a_stone_there() {
    let mut random = seeded(3);
    for _ in 0..24 {
        let (width, height) = (random.random_range(1..=8), random.random_range(2..=12));
        let place = (random.random_range(0..width), random.random_range(0..height));
        let [empty, black, white] = COLOURS.map(|colour| {
            let mut board = open_board(width, height);
            board.set(place, colour).unwrap();
            board
        });
        let with_stone = legal(&open_board(width, height)) - legal(&empty);
        assert_eq!([legal(&black) * 2u8, legal(&white) * 2u8], [with_stone.clone(), with_stone], "\n{black}");

        let (folder, mut options) = (tempfile::tempdir().unwrap(), CountOptions::default());
        options.checkpoint = Some(folder.path().into());
        assert_eq!(go::count_with(&black, &options, &Control::new()).unwrap().legal, legal(&black));
    }
    // Two equal components, each with a lone stone.
    let [one, two] = ["?X?\n???", "?X?#?X?\n???#???"].map(|text| legal(&text.parse().unwrap()));
    assert_eq!(two, one.pow(2));
}

#[test]
fn stones_and_occupancy_agree_on_the_mean_number_of_stones() {
    for (width, height) in [(6, 7), (3, 64), (7, 7)] {
        let board = open_board(width, height);
        let table = go::count_by_stones(&board, &Control::new()).unwrap();
        assert_eq!(table.total().to_string(), known_count(width, height));
        let mean: f64 = table.shares().enumerate().map(|(stones, share)| stones as f64 * share.to_f64()).sum();
        let occupancy = go::occupancy(&board, &Control::new()).unwrap();
        let expected: f64 = occupancy.probabilities().iter().map(|[_, black, white]| black + white).sum();
        assert!((mean - expected).abs() < 1e-10, "{mean} against {expected}");
    }
}

#[test]
fn a_large_board_is_counted_component_by_component() {
    let mut board = open_board(40, 40);
    for (index, point) in board.points_mut().iter_mut().enumerate() {
        if index % 8 == 7 || index / 40 % 8 == 7 {
            *point = Point::Off;
        }
    }
    assert_eq!(legal(&board), known_count(7, 7).parse::<BigUint>().unwrap().pow(25));
}

#[test]
fn equal_components_take_the_memory_of_one() {
    let mut board = open_board(301, 301);
    board.points_mut().iter_mut().step_by(2).for_each(|point| *point = Point::Empty);
    let count = go::count(&board, &Control::new().with_memory(Bytes(1 << 20))).unwrap();
    assert_eq!(count.legal, BigUint::from(3u8).pow(board.free_points() as u32));
}

#[test]
fn the_plans_of_different_components_count_against_the_budget() {
    let mut board = open_board(200, 399);
    for (index, point) in board.points_mut().iter_mut().enumerate() {
        let (x, y) = (index % 200, index / 200);
        *point = if y % 2 == 0 && x <= y / 2 { Point::Free } else { Point::Off };
    }
    let control = Control::new().with_memory(Bytes(256 << 10));
    assert!(go::count(&open_board(200, 1), &control).is_ok());
    assert!(go::count(&board, &control).is_err_and(|refusal| refusal.kind() == ErrorKind::OutOfMemory));
}

#[test]
fn repeated_components_are_checked_saved_and_read_back() {
    let board: Board = "??#??#X??\n??#??#???".parse().unwrap();
    let expected = legal(&"X??\n???".parse().unwrap()) * 57u32 * 57u32;
    let (folder, mut options) = (tempfile::tempdir().unwrap(), CountOptions::default());
    options.checkpoint = Some(folder.path().into());
    for verify in [false, true, true, false] {
        options.verify = verify;
        assert_eq!(go::count_with(&board, &options, &Control::new()).unwrap().legal, expected);
    }
}

/// A sweep would cross the whole board, and take tens of gigabytes.
#[test]
fn a_ring_around_a_full_size_board_takes_little_memory() {
    let mut board = open_board(19, 19);
    for (x, y) in (2..17).flat_map(|x| (2..17).map(move |y| (x, y))) {
        board.set((x, y), Point::Off).unwrap();
    }
    let control = Control::new().with_memory(Bytes(256 << 20));
    let total = go::count_with(&board, &verified(), &control).unwrap().legal;
    assert_eq!(*go::count_by_stones(&board, &control).unwrap().total(), total);
    let [empty, ..] = go::occupancy(&board, &control).unwrap().probabilities()[0];
    board.set((0, 0), Point::Empty).unwrap();
    let with_empty_corner = go::count(&board, &control).unwrap().legal;
    assert!((with_empty_corner.to_f64().unwrap() / total.to_f64().unwrap() - empty).abs() < 1e-15);
    let refusal = go::count(&board, &control.with_memory(Bytes(64 << 10))).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::OutOfMemory);
}

#[test]
fn a_full_size_board_that_is_mostly_fixed_can_be_counted() {
    let mut random = seeded(3);
    let mut sampler = go::Sampler::new(&open_board(19, 19), 3).unwrap();
    for _ in 0..5 {
        let mut board = sampler.draw(&Control::new()).unwrap();
        for _ in 0..6 {
            board.points_mut()[random.random_range(0..361)] = Point::Free;
        }
        assert_eq!(legal(&board), legal_positions(&board).len().into(), "\n{board}");
    }
}
