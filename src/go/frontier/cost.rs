//! What a question takes, by the states of the frontiers.

use crate::go::question::Question;

/// The steps for finding a state's successors. Measured, like the others.
const STATE_STEPS: f64 = 700.0;
/// The steps for each word of a state's number, and for each product of two words.
const WORD_STEPS: f64 = 4.0;
const PRODUCT_STEPS: f64 = 1.5;
/// A state in its list, with the links to its successors. Its index is gone before its number is made.
const STATE_BYTES: f64 = 72.0;
/// A number beside its digits, and those links when they are kept.
const NUMBER_BYTES: f64 = 64.0;

/// The costs of one question about one region.
#[derive(Clone, Copy)]
pub(super) struct Rates {
    question: Question,
    /// The length of the longest number that a state has.
    words: f64,
}

impl Rates {
    pub fn new(question: Question, free_points: usize) -> Self {
        let terms = if question == Question::WeightedTotal { free_points + 1 } else { 1 };
        Self { question, words: (terms * bits_for(free_points)) as f64 / f64::from(u64::BITS) }
    }

    /// In steps.
    pub fn work_per_state(self) -> f64 {
        let counting = STATE_STEPS + WORD_STEPS * self.words;
        if self.question == Question::Occupancy {
            2.0 * counting + PRODUCT_STEPS * self.words.powi(2)
        } else {
            counting
        }
    }

    /// The memory for frontiers of at most `most_states`, and of `total_states` in all.
    pub fn bytes(self, most_states: f64, total_states: f64) -> f64 {
        let number = NUMBER_BYTES + self.words * size_of::<u64>() as f64;
        let kept = if self.question == Question::Occupancy { total_states } else { 0.0 };
        2.0 * most_states * (STATE_BYTES + number) + kept * number
    }
}

/// Bits that hold any number of colourings of `free_points`, in whole digits of 32.
pub(super) fn bits_for(free_points: usize) -> usize {
    ((free_points as f64 * 3f64.log2()) as usize + 1).next_multiple_of(u32::BITS as usize)
}
