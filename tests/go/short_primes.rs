//! Counts with the least memory, which are made modulo primes of 16 bits.

use boardcount::go::{self, Board, CountOptions, Point};
use boardcount::{BigUint, Bytes, Control, SimdLevel};

use crate::released_checkpoints::{copy_of, edit};
use crate::{known_count, open_board};

/// A control with the least budget in which `board` can be counted.
pub fn least_control(board: &Board, options: &CountOptions) -> Control<'static> {
    let with_memory = |bytes| Control::new().with_threads(1).with_memory(Bytes(bytes));
    let fits = |bytes| go::forecast(board, options, &with_memory(bytes)).is_ok();
    let (mut refused, mut enough) = (0, 1 << 40);
    while enough - refused > 1 {
        let middle = u64::midpoint(refused, enough);
        *(if fits(middle) { &mut enough } else { &mut refused }) = middle;
    }
    with_memory(enough)
}

#[test]
fn each_route_gives_the_same_with_the_least_memory() {
    let mut options = CountOptions::default();
    options.verify = true;
    let mut with_stone = open_board(7, 9);
    with_stone.set((2, 3), Point::Black).unwrap();
    let boards = [open_board(8, 8), open_board(7, 7), open_board(7, 8), with_stone];
    for (board, level) in boards.into_iter().zip(SimdLevel::available().collect::<Vec<_>>().into_iter().cycle()) {
        let control = least_control(&board, &options).with_simd(level);
        let sweeps = go::forecast(&board, &options, &control).unwrap().sweeps - 2;
        assert!(sweeps * 16 > board.free_points() * 3 / 2, "{sweeps} sweeps are too few for short primes");
        assert_eq!(go::count_with(&board, &options, &control), go::count(&board, &Control::new()), "{board}");
    }
}

#[test]
fn the_least_memory_is_about_two_bytes_for_a_state() {
    // 16x16 has 4,749,969,151 stored states.
    let least = least_control(&open_board(16, 16), &CountOptions::default()).memory().0;
    assert!((9_499_938_302..12 << 30).contains(&least), "{least}");
}

#[test]
fn a_dry_run_that_does_not_fit_names_a_budget_that_does() {
    let (board, control) = (open_board(13, 13), Control::new().with_threads(2));
    let dry_run = |bytes| go::dry_run(&board, &CountOptions::default(), &control.clone().with_memory(bytes)).unwrap();
    let refused = dry_run(Bytes(20 << 20));
    let granted = dry_run(refused.memory);
    assert!(!refused.fits && granted.fits);
    assert_eq!((refused.memory, refused.seconds, refused.sweeps), (granted.memory, granted.seconds, granted.sweeps));
}

fn resume(board: &Board, folder: &std::path::Path, control: &Control) -> boardcount::Result<BigUint> {
    let mut options = CountOptions::default();
    options.checkpoint = Some(folder.into());
    Ok(go::count_with(board, &options, control)?.legal)
}

/// The file holds two long residues, and the saved sweep does not fit. So the short primes supply the rest.
#[test]
fn a_released_checkpoint_is_finished_with_short_primes() {
    let board = open_board(6, 19);
    let (control, expected) = (least_control(&board, &CountOptions::default()), known_count(6, 19));
    assert_eq!(resume(&board, copy_of("second-of-three-sweeps").path(), &control).unwrap().to_string(), expected);
    let folder = copy_of("second-of-three-sweeps");
    edit(folder.path(), |sections| sections[3][0] ^= 1);
    assert!(!resume(&board, folder.path(), &control).is_ok_and(|count| count.to_string() == expected));
}
