//! The work and memory that a frontier-based search takes for each state. All constants are measured.

use crate::go::problem::Question;

/// The work of finding a state's successors.
const STATE_WORK: f64 = 700.0;
/// The work for each 64-bit limb of a state's count, and for each product of two limbs.
const LIMB_WORK: f64 = 4.0;
const PRODUCT_WORK: f64 = 1.5;
/// The bytes of a state in its set, with its edges.
const STATE_BYTES: f64 = 72.0;
/// The bytes of a count beside its limbs, with the state's edges when those are kept.
const COUNT_BYTES: f64 = 64.0;

/// The costs of one question about one component.
#[derive(Clone, Copy)]
pub(super) struct StateCosts {
    /// Whether all layers are kept, for a second pass from the last to the first.
    has_backward_pass: bool,
    /// The length of the longest count that a state has.
    limbs: f64,
}

impl StateCosts {
    pub fn new(question: Question, free_points: usize) -> Self {
        let (coefficients, has_backward_pass) = match question {
            Question::Total => (1, false),
            Question::ByEmptyPoints => (free_points + 1, false),
            Question::ByColours => ((free_points + 1).pow(2), false),
            Question::Occupancy => (1, true),
            Question::ByLength { .. } | Question::ResiduesByLength => unreachable!("only a sweep finds those"),
        };
        Self { has_backward_pass, limbs: coefficients as f64 * bits_for(free_points) as f64 / f64::from(u64::BITS) }
    }

    pub fn work_per_state(self) -> f64 {
        let one_pass = STATE_WORK + LIMB_WORK * self.limbs;
        if self.has_backward_pass { 2.0 * one_pass + PRODUCT_WORK * self.limbs.powi(2) } else { one_pass }
    }

    /// The memory if a border has at most `most_states`, and all borders together have `total_states`.
    pub fn bytes(self, most_states: f64, total_states: f64) -> f64 {
        let count_bytes = COUNT_BYTES + self.limbs * size_of::<u64>() as f64;
        let kept_states = if self.has_backward_pass { total_states } else { 0.0 };
        2.0 * most_states * (STATE_BYTES + count_bytes) + kept_states * count_bytes
    }
}

/// A number of bits that holds 3^`free_points`, and is a multiple of 32.
pub(super) fn bits_for(free_points: usize) -> usize {
    ((free_points as f64 * 3f64.log2()) as usize + 1).next_multiple_of(u32::BITS as usize)
}
