//! Boards with no fixed points, against published figures.

use std::ops::ControlFlow;

use boardcount::go::{self, CountOptions};
use boardcount::{BigUint, Bytes, Control, ErrorKind, SimdLevel, Size};

use crate::{known_count, known_counts, open_board};

fn legal(width: usize, height: usize, control: &Control) -> String {
    go::count(&open_board(width, height), control).unwrap().legal.to_string()
}

fn check_known(is_wanted: impl Fn(usize, usize) -> bool) {
    let sides = |size: Size| (size.width.min(size.height), size.width.max(size.height));
    let wanted: Vec<_> = known_counts().filter(|(size, _)| is_wanted(sides(*size).0, sides(*size).1)).collect();
    assert!(!wanted.is_empty());
    for (size, expected) in wanted {
        assert_eq!(legal(size.width, size.height, &Control::new()), expected, "{size}");
    }
}

#[test]
fn known_counts_up_to_12x12() {
    check_known(|short, long| short <= 10 || long <= 12);
}

#[test]
#[ignore = "minutes, and 8 GB"]
fn known_counts_up_to_width_14() {
    check_known(|short, long| (11..=14).contains(&short) && long > 12);
}

#[test]
fn every_simd_level_thread_count_and_orientation_gives_the_same() {
    for (level, threads) in SimdLevel::available().zip([1, 2, 3, 7].into_iter().cycle()) {
        let control = Control::new().with_simd(level).with_threads(threads);
        for (width, height) in [(8, 10), (9, 10), (9, 9), (3, 200)] {
            assert_eq!(legal(height, width, &control), known_count(width, height), "{level}");
        }
    }
}

#[test]
fn less_memory_means_more_sweeps_and_the_same_count() {
    for (width, height) in [(9, 19), (9, 10), (8, 16)] {
        let (board, mut control, mut sweeps) = (open_board(width, height), Control::new().with_threads(1), Vec::new());
        let refusal = loop {
            match go::forecast(&board, &CountOptions::default(), &control) {
                Ok(forecast) => {
                    assert_eq!(legal(width, height, &control), known_count(width, height));
                    sweeps.push(forecast.sweeps);
                    control = control.with_memory(Bytes(forecast.memory.0 - 1));
                }
                Err(refusal) => break refusal,
            }
        };
        assert!(sweeps.len() > 1 && sweeps[0] == 1 && sweeps.is_sorted(), "{sweeps:?}");
        assert_eq!(refusal.kind(), ErrorKind::OutOfMemory);
    }
}

#[test]
fn verifying_adds_a_sweep() {
    let (board, mut options) = (open_board(7, 20), CountOptions::default());
    options.verify = true;
    assert_eq!(go::forecast(&board, &options, &Control::new()).unwrap().sweeps, 2);
    assert_eq!(go::count_with(&board, &options, &Control::new()).unwrap().legal.to_string(), known_count(7, 20));
}

#[test]
fn a_long_run_says_what_it_takes_and_can_be_stopped_there() {
    let note = parking_lot::Mutex::new(String::new());
    let control = Control::new().with_threads(1).with_memory(Bytes(16 << 30)).with_progress(|progress| {
        let Some(text) = progress.note else { return ControlFlow::Continue(()) };
        *note.lock() = text.into();
        ControlFlow::Break(())
    });
    assert_eq!(go::count(&open_board(15, 15), &control).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(note.lock().contains("G of memory and roughly") && note.lock().contains("4 sweeps"), "{note:?}");
}

#[test]
fn the_fraction_is_rounded_from_the_exact_counts() {
    let fraction = |width, height| go::count(&open_board(width, height), &Control::new()).unwrap().fraction();
    assert_eq!(fraction(1, 1).to_string(), "3.33333333333333e-1");
    assert_eq!(fraction(2, 2).to_string(), "7.03703703703704e-1");
    let tiny = fraction(1, 20_000);
    assert!(tiny.exponent < -600 && (1.0..10.0).contains(&tiny.mantissa) && tiny.to_f64() == 0.0);
    assert_eq!(format!("{:.2}", go::Scientific { mantissa: 9.999, exponent: -3 }), "1.00e-2");
}

#[test]
fn the_estimate_is_close_to_the_published_squares() {
    for (side, tolerance) in [(2, 3e-2), (7, 1.5e-6), (11, 1e-10), (19, 1e-12)] {
        let exact = num_traits::ToPrimitive::to_f64(&known_count(side, side).parse::<BigUint>().unwrap()).unwrap();
        let estimate = go::estimate(Size::new(side, side)).unwrap();
        assert!((estimate.legal.to_f64() / exact - 1.0).abs() < tolerance, "{side}");
        assert!(
            (estimate.fraction.to_f64() * 3f64.powi((side * side) as i32) / exact - 1.0).abs() < tolerance,
            "{side}"
        );
    }
}
