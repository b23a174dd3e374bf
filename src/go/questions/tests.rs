//! The transfer matrix against frontier-based search. Boards that are small enough for brute force go to the search, so
//! only a test inside the library can make the transfer matrix take them.

use super::by_colours::by_colours;
use super::by_stones::by_empty_points;
use super::method::Preference;
use super::occupancy::probabilities;
use crate::go::{Board, Point};
use crate::random::Rng;
use crate::runtime::Job;
use crate::{Control, Size};

/// Most of these boards have one of the symmetries that the transfer matrix exploits, and some have no stone.
fn random_board(rng: &mut Rng) -> Board {
    let (width, height) = (1 + rng.index(5), 1 + rng.index(7));
    let mut board = Board::new(Size::new(width, height)).unwrap();
    let kinds = &[Point::Off, Point::Empty, Point::Black, Point::White][..1 + rng.index(4)];
    let [flips_x, flips_y] = [rng.index(2) == 0, rng.index(2) == 0];
    for _ in 0..rng.index(1 + width * height / 3) {
        let (x, y, point) = (rng.index(width), rng.index(height), kinds[rng.index(kinds.len())]);
        board.set((x, y), point).unwrap();
        board.set((if flips_x { width - 1 - x } else { x }, if flips_y { height - 1 - y } else { y }), point).unwrap();
    }
    board
}

#[test]
fn the_transfer_matrix_and_the_search_agree() {
    let (mut rng, control) = (Rng::new(1), Control::new());
    let job = Job::new(&control);
    for (index, board) in
        std::iter::repeat_with(|| random_board(&mut rng)).filter(Board::is_legal).take(350).enumerate()
    {
        let methods = [Preference::TransferMatrix, Preference::FrontierSearch];
        let [found, expected] = methods.map(|method| by_empty_points(&job, &board, method).unwrap());
        assert_eq!(found, expected, "\n{board}");
        if index % 4 == 0 {
            let [found, expected] = methods.map(|method| by_colours(&job, &board, method).unwrap());
            assert_eq!(found, expected, "\n{board}");
        }
        let [found, expected] = methods.map(|method| probabilities(&job, &board, method).unwrap().concat());
        let is_close = |(found, expected): (&f64, f64)| (found - expected).abs() <= 1e-15 * expected;
        assert!(found.iter().zip(expected).all(is_close), "\n{board}");
    }
}
