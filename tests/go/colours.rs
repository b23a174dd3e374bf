//! Counts by black and white stones, against brute force and against the counts by stones.

use std::collections::BTreeMap;

use boardcount::go::{self, Board, Point};
use boardcount::{BigUint, Control};

use crate::brute_force::{legal_positions, random_board};
use crate::common::seeded;
use crate::{known_count, open_board};

#[test]
fn small_boards_agree_with_brute_force() {
    let mut random = seeded(21);
    for board in std::iter::repeat_with(|| random_board(&mut random, 5, 7)).take(100).chain([open_board(3, 3)]) {
        let mut expected = BTreeMap::<_, BigUint>::new();
        for position in legal_positions(&board) {
            let stones = |colour| position.points().iter().filter(|point| **point == colour).count();
            *expected.entry((stones(Point::Black), stones(Point::White))).or_default() += 1u8;
        }
        let table = go::count_by_colours(&board, &Control::new()).unwrap();
        assert!(table.iter().eq(expected.iter().map(|(&(black, white), count)| (black, white, count))), "\n{board}");
        for (black, white) in itertools::iproduct!(0..27, 0..27) {
            assert_eq!(table.get(black, white), expected.get(&(black, white)).unwrap_or(&BigUint::ZERO));
        }
    }
}

#[test]
fn larger_boards_agree_with_the_counts_by_stones() {
    let with_stones: Board = "?????\n?X???\n???O?\n??X??\n?????\n?????".parse().unwrap();
    for board in [open_board(6, 6), with_stones] {
        let table = go::count_by_colours(&board, &Control::new()).unwrap();
        for (stones, count) in go::count_by_stones(&board, &Control::new()).unwrap().counts().iter().enumerate() {
            assert_eq!((0..=stones).map(|black| table.get(black, stones - black)).sum::<BigUint>(), *count);
        }
        if board == open_board(6, 6) {
            assert_eq!(table.total().to_string(), known_count(6, 6));
            // With one colour, only the full board is illegal.
            assert_eq!([table.get(18, 0), table.get(0, 36)], [&9_075_135_300u64.into(), &BigUint::ZERO]);
        }
    }
}
