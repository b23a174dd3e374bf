//! Bare Minesweeper constraints. The probabilities add up to the total, and a cell has a proof just if it is certain.
#![no_main]

use boardcount::mines::Constraints;
use boardcount_fuzz::{accepted, affordable, control};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Some(constraints) = accepted(text.parse::<Constraints>()) else { return };
    let Some(odds) = accepted(constraints.solve(None, &control())) else { return };
    let sum: f64 = odds.probabilities.iter().flatten().sum();
    assert!(constraints.mines().is_none_or(|mines| (sum - mines as f64).abs() < 1e-3));
    for (cell, &risk) in odds.probabilities.iter().enumerate().take(4) {
        if let Some(proof) = affordable(constraints.hint(Some(cell), &control())) {
            assert_eq!(proof.map(|proof| f64::from(proof.is_mine)), risk.filter(|risk| risk.fract() == 0.0));
        }
    }
});
