//! The colours and labels of a heat map, in a picture or on a terminal.

use super::Face;

/// Pale yellow through orange and purple to near black. Lightness alone carries the order, so the scale reads the
/// same under any colour blindness, and in grey.
const RAMP: [[u8; 3]; 6] =
    [[254, 246, 190], [253, 190, 110], [235, 115, 85], [175, 55, 115], [100, 35, 120], [35, 20, 70]];
const SAFE: [u8; 3] = [150, 215, 250];
const COVERED: [u8; 3] = [190, 198, 210];
const REVEALED: [u8; 3] = [240, 242, 245];
const NUMBER_INK: [u8; 3] = [105, 112, 125];
const DARK_INK: [u8; 3] = [20; 3];
const LIGHT_INK: [u8; 3] = [255; 3];
/// From this risk on the ramp is dark enough for light ink. It avoids an even chance, which rounding could split.
const DARK_FROM: f64 = 0.49;

/// The colours of a cell in a heat map, as red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shade {
    /// The cell itself.
    pub background: [u8; 3],
    /// Text that is readable on it.
    pub ink: [u8; 3],
}

impl Shade {
    /// A number that a proof uses.
    pub const EVIDENCE: Self = Self { background: [255, 215, 95], ink: DARK_INK };

    pub fn of(face: Face) -> Self {
        let background = match face {
            Face::Number(_) => REVEALED,
            Face::Covered | Face::Flag | Face::IfWholeBoard { .. } => COVERED,
            Face::Risk(0.0) => SAFE,
            Face::Risk(risk) => Self::on_ramp(risk),
        };
        Self { background, ink: Self::ink_of(face) }
    }

    /// The ink alone, which is quicker to find.
    pub fn ink_of(face: Face) -> [u8; 3] {
        match face {
            Face::Number(_) => NUMBER_INK,
            Face::Risk(DARK_FROM..) => LIGHT_INK,
            _ => DARK_INK,
        }
    }

    fn on_ramp(risk: f64) -> [u8; 3] {
        let along = risk.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
        let below = (along as usize).min(RAMP.len() - 2);
        let blend = |channel: usize| {
            let (from, to) = (f64::from(RAMP[below][channel]), f64::from(RAMP[below + 1][channel]));
            (from + (to - from) * (along - below as f64)).round() as u8
        };
        std::array::from_fn(blend)
    }
}

/// An uncertain cell's chance of a mine in whole percent, in at most three characters and never `0` or `100`.
pub(super) fn whole_percent(probability: f64) -> String {
    match 100.0 * probability {
        ..1.0 => "<1".into(),
        percent @ ..=99.0 => (percent.round_ties_even() as u8).to_string(),
        _ => ">99".into(),
    }
}
