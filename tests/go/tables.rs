//! Tables of counts and recurrences, against single counts and published figures.

use boardcount::go::{self, CountOptions, RecurrenceOptions, Sizes};
use boardcount::{BigInt, BigUint, Bytes, Control, ErrorKind, SimdLevel};

use crate::{known_counts, open_board};

fn table(sizes: &str, control: &Control) -> Vec<go::TableEntry> {
    go::count_table(&sizes.parse().unwrap(), &CountOptions::default(), control).unwrap()
}

fn single(size: boardcount::Size) -> BigUint {
    go::count(&open_board(size.width, size.height), &Control::new()).unwrap().legal
}

fn recurrence(width: usize, digits: usize) -> go::Recurrence {
    let mut options = RecurrenceOptions::default();
    options.digits = digits;
    go::recurrence(width, &options, &Control::new()).unwrap()
}

#[test]
fn a_table_has_the_known_counts() {
    let (table, mut compared) = (table("1..9x1..20", &Control::new()), 0);
    assert!(table.iter().map(|entry| entry.size).eq(Sizes::new(1..=9, 1..=20).iter()));
    for (size, legal) in known_counts() {
        if let Some(entry) = table.iter().find(|entry| entry.size == size) {
            assert_eq!(entry.legal.to_string(), legal, "{size}");
            compared += 1;
        }
    }
    assert!(compared > 80);
}

/// These take each way: single counts, a sweep with few primes and with many, and a recurrence.
#[test]
fn any_range_agrees_with_single_counts() {
    let ranges = ["1x1..1", "1x1..2", "4x2..3", "5x7..12", "5x6..13", "2..9x3", "19x1..4", "3..5x4..5", "6x95..130"];
    let long_ranges = ["1x1..200", "2x300..330", "3x1000..1001", "4x1..150"];
    let levels = SimdLevel::available().collect::<Vec<_>>();
    for ((sizes, level), threads) in ranges.iter().chain(&long_ranges).zip(levels.iter().cycle()).zip([1, 3].repeat(9))
    {
        let table = table(sizes, &Control::new().with_simd(*level).with_threads(threads));
        for entry in table.iter().rev().step_by(1 + table.len() / 20) {
            assert_eq!(entry.legal, single(entry.size), "{} of {sizes}", entry.size);
        }
    }
}

#[test]
fn less_memory_gives_the_same_table_and_a_check_confirms_it() {
    let mut options = CountOptions::default();
    options.verify = true;
    for sizes in ["6x1..24", "5x3..140"] {
        let (expected, mut control) = (table(sizes, &Control::new()), Control::new().with_threads(1));
        let (sizes, mut sweeps) = (sizes.parse().unwrap(), Vec::new());
        while let forecast = go::dry_run_table(&sizes, &options, &control).unwrap()
            && forecast.fits
        {
            assert_eq!(go::count_table(&sizes, &options, &control).as_ref(), Ok(&expected), "{forecast}");
            sweeps.push(forecast.sweeps);
            control = control.with_memory(Bytes(forecast.memory.0 - 1));
        }
        assert!(sweeps.len() > 2 && sweeps[0] == 2, "{sweeps:?}");
        assert_eq!(go::count_table(&sizes, &options, &control).unwrap_err().kind(), ErrorKind::OutOfMemory);
    }
}

#[test]
fn sizes_are_read_as_people_type_them() {
    for text in ["9x1..400", "9X1...400", " 9 × 1 .. 400 ", "9x1..=400", "9..9x1…400", "9x1-400", "9x1–400", "9x1:400"]
    {
        assert_eq!(text.parse(), Ok(Sizes::new(9..=9, 1..=400)), "{text}");
    }
    assert_eq!(Sizes::new(9..=9, 1..=400).to_string(), "9x1..400");
    for text in ["1..9", "9x0..4", "9x5..4", "9x..4", "9x1..", "9x1..2..3", ""] {
        assert!(text.parse::<Sizes>().is_err_and(|error| error.to_string().contains("like 9x1..400")), "{text}");
    }
}

#[test]
fn a_malformed_range_is_told_from_a_size_and_from_a_path() {
    for text in ["9x..5", "..5x9", "9x..", "9x…5", "9x1..", "9x1-"] {
        assert!(Sizes::is_range(text), "{text}");
    }
    for text in ["9x5", "9x-5", "-9", "board.txt", "../board.txt", "..\\board.txt"] {
        assert!(!Sizes::is_range(text), "{text}");
    }
}

/// The orders and the coefficients are in Tromp and Farnebäck, "Combinatorics of Go".
#[test]
fn the_recurrences_have_the_published_orders_and_give_the_counts() {
    assert_eq!(recurrence(2, 0).coefficients, [10, -16, 31, -13, 20, 2, -1].map(BigInt::from));
    for (width, order) in [(1, 3), (2, 7), (3, 19), (4, 57), (5, 217)] {
        let found = recurrence(width, 40);
        assert_eq!(found.order(), order);
        let counts = table(&format!("{width}x1..{}", 2 * order + 80), &Control::new());
        let counts: Vec<BigInt> = counts.into_iter().map(|entry| entry.legal.into()).collect();
        for terms in counts.windows(order + 1) {
            let sum: BigInt = found.coefficients.iter().zip(terms[..order].iter().rev()).map(|(a, b)| a * b).sum();
            assert_eq!(sum, terms[order], "width {width}");
        }
        // The ratio of two late counts has long since settled to 40 digits.
        let ratio = BigInt::from(10).pow(40) * &counts[counts.len() - 1] / &counts[counts.len() - 2];
        assert_eq!(found.growth.replace('.', ""), ratio.to_string());
        let root = (ratio * BigInt::from(10).pow(39 * width as u32) / BigInt::from(10).pow(40)).nth_root(width as u32);
        assert!(found.growth_per_point.replace('.', "").starts_with(&(root / 100u8).to_string()), "{found:?}");
    }
}

#[test]
fn every_digit_of_the_growth_is_right() {
    // The growth of width 1 is the real zero of x^3 - 3x^2 + x - 1.
    for digits in [0, 1, 57, 3000] {
        let (growth, one) = (recurrence(1, digits).growth, BigInt::from(10).pow(digits as u32));
        let value = |x: BigInt| x.pow(3) - 3 * x.pow(2) * &one + &x * one.pow(2) - one.pow(3);
        let cut_off: BigInt = growth.replace('.', "").parse().unwrap();
        assert!(value(cut_off.clone()) < BigInt::ZERO && value(cut_off + 1) > BigInt::ZERO, "{growth}");
        assert_eq!(growth.find('.'), (digits > 0).then_some(1));
    }
}

#[test]
#[ignore = "a minute"]
fn the_recurrences_of_widths_6_and_7_have_the_published_orders() {
    assert_eq!([6, 7].map(|width| recurrence(width, 10).order()), [791, 3107]);
}
