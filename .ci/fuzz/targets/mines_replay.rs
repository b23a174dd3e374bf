//! A replay, a board or a game ID in any format.
//!
//! Each of its clicks has a position, its review agrees with those, and its layout can be written and read again.
#![no_main]

use boardcount::mines::{self, LayoutFormat, Replay, ReviewOptions};
use boardcount_fuzz::{accepted, affordable, control};

/// Larger boards take too long to review, and show nothing more of the readers.
const MOST_REVIEWED_CELLS: usize = 1000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(replay) = accepted(Replay::read(bytes)) else { return };
    let layout = replay.layout();
    assert_eq!(replay.position(None).unwrap().mines(), layout.mines());
    if layout.size().area() > MOST_REVIEWED_CELLS {
        return;
    }
    if let Some(review) = affordable(mines::review(&replay, &ReviewOptions::default(), &control())) {
        assert!(review.clicks.len() == replay.clicks() && (0.0..=1.0).contains(&review.luck));
        assert!((1..=replay.clicks()).all(|click| replay.position(Some(click)).is_ok()));
    }
    let first_click = replay.first_click().unwrap_or_default();
    accepted(mines::grade(layout, first_click, &control()));
    for format in [LayoutFormat::Hill, LayoutFormat::JsMinesweeper, LayoutFormat::Mbf, LayoutFormat::Tatham] {
        if let Some(written) = accepted(format.write(layout, first_click)) {
            assert_eq!(Replay::read(&written).unwrap().layout(), layout);
        }
    }
});
