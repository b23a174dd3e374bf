//! Boards small enough for brute force go to the frontier, so only from inside can the sweep be made to take them.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::by_stones::count_regions;
use super::occupancy::share_regions;
use super::shortcut::{Shortcut, no_frontier, vertices};
use crate::go::frontier::Frontier;
use crate::go::{Board, Point};
use crate::runtime::Job;
use crate::{Control, Size};

const ALWAYS_FRONTIER: Shortcut = |job, region, question| Frontier::find(job, &vertices(region), question, f64::MAX);

/// Most have one of the symmetries that the sweep exploits, and some have no stone.
fn random_board(random: &mut Xoshiro256PlusPlus) -> Board {
    let (width, height) = (random.random_range(1..=5), random.random_range(1..=7));
    let mut board = Board::new(Size::new(width, height)).unwrap();
    let kinds = &[Point::Off, Point::Empty, Point::Black, Point::White][..random.random_range(1..=4)];
    let [flips_x, flips_y] = [random.random_bool(0.5), random.random_bool(0.5)];
    for _ in 0..random.random_range(0..=width * height / 3) {
        let (x, y) = (random.random_range(0..width), random.random_range(0..height));
        let point = kinds[random.random_range(0..kinds.len())];
        board.set(x, y, point).unwrap();
        board.set(if flips_x { width - 1 - x } else { x }, if flips_y { height - 1 - y } else { y }, point).unwrap();
    }
    board
}

#[test]
fn the_sweep_and_the_frontier_agree() {
    let (mut random, control) = (Xoshiro256PlusPlus::seed_from_u64(1), Control::new());
    let job = Job::new(&control);
    for board in (0..400).map(|_| random_board(&mut random)).filter(Board::is_legal) {
        let methods = [no_frontier, ALWAYS_FRONTIER];
        let [swept, expected] = methods.map(|shortcut| count_regions(&job, &board, shortcut).unwrap());
        assert_eq!(swept, expected, "\n{board}");
        let [swept, expected] = methods.map(|shortcut| share_regions(&job, &board, shortcut).unwrap().concat());
        assert!(swept.iter().zip(expected).all(|(swept, share)| (swept - share).abs() <= 1e-15 * share), "\n{board}");
    }
}
