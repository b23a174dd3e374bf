//! The "max number of border states", against other programs.

use boardcount::{Control, Size, go};

fn check(threads: usize, figures: &[(usize, usize, u64)]) {
    let control = Control::new().with_threads(threads);
    for &(width, height, expected) in figures {
        assert_eq!(go::border_states(Size::new(width, height), &control), Ok(expected), "{width}x{height}");
    }
}

/// As printed by Farnebäck's legal.pike.
#[test]
fn border_states_are_those_of_the_original_program() {
    for threads in [1, 3] {
        check(threads, &[(1, 1, 3), (2, 2, 17), (3, 3, 87), (4, 4, 319), (5, 5, 1197), (6, 6, 4725)]);
        check(threads, &[(7, 7, 19123), (8, 8, 76945), (1, 2, 5), (2, 3, 25), (2, 200, 25), (3, 4, 89)]);
        check(threads, &[(4, 100, 319), (5, 40, 1261), (6, 11, 4885), (6, 50, 4887)]);
    }
}

/// Nothing has died yet in a single row, and its colours decide which stones need a liberty.
#[test]
fn one_row_has_a_state_for_each_colouring() {
    check(2, &[(2, 1, 9), (10, 1, 3u64.pow(10))]);
}

/// From the class counts of Tromp's golegal.
#[test]
#[ignore = "half a minute, and 2 GB"]
fn border_states_of_large_squares() {
    check(0, &[(9, 9, 315_165), (10, 10, 1_306_733), (11, 11, 5_485_757), (12, 12, 23_256_191)]);
}
