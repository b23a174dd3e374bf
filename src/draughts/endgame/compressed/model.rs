//! The model that predicts each bit of a results table: logistic regression on a few features.
//!
//! A feature is the number of a weight. The weights of a bit's features add up to the logarithm of its odds. They are
//! fitted to a sample of the table when it is built, and stored with it.

use super::range_coder::{Chance, Decoder, Encoder};

/// The units of a stored weight in one doubling of the odds.
const UNITS_OF_A_DOUBLING: i32 = 8;
/// The greatest sum of weights that still changes a chance.
const SUREST: i32 = 15 * UNITS_OF_A_DOUBLING;

/// The chance of a 0 for each sum of weights from `-SUREST` on. It is made of integers, to be the same everywhere.
static CHANCES: [Chance; 2 * SUREST as usize + 1] = {
    /// 2^(i / 8) in units of 2^-16.
    const ROOTS: [u64; UNITS_OF_A_DOUBLING as usize] = [65536, 71468, 77936, 84990, 92682, 101070, 110218, 120194];
    let (mut chances, mut sum) = ([0; _], 0);
    while sum <= SUREST {
        let odds = ROOTS[(sum % UNITS_OF_A_DOUBLING) as usize] << (sum / UNITS_OF_A_DOUBLING);
        let chance = ((1 << 32) / (ROOTS[0] + odds)) as Chance;
        chances[(SUREST - sum) as usize] = chance.wrapping_neg();
        chances[(SUREST + sum) as usize] = chance;
        sum += 1;
    }
    chances
};

#[inline(always)]
fn chance_of_sum(sum: i32) -> Chance {
    CHANCES[(sum.clamp(-SUREST, SUREST) + SUREST) as usize]
}

/// Writes, reads or learns from the bits of a block.
pub(super) trait BitCoder {
    /// Whether it must be told each bit.
    const NEEDS_BITS: bool = true;

    /// Handles one bit, and returns it.
    fn code<const K: usize>(&mut self, features: [usize; K], bit: bool) -> bool;
}

#[inline(always)]
fn chance<const K: usize>(weights: &[i8], features: [usize; K]) -> Chance {
    chance_of_sum(features.iter().map(|feature| i32::from(weights[*feature])).sum())
}

pub(super) struct BitWriter<'a>(pub &'a [i8], pub Encoder);

impl BitCoder for BitWriter<'_> {
    #[inline(always)]
    fn code<const K: usize>(&mut self, features: [usize; K], bit: bool) -> bool {
        self.1.put(bit, chance(self.0, features));
        bit
    }
}

pub(super) struct BitReader<'a>(pub &'a [i8], pub Decoder<'a>);

impl BitCoder for BitReader<'_> {
    const NEEDS_BITS: bool = false;

    #[inline(always)]
    fn code<const K: usize>(&mut self, features: [usize; K], _: bool) -> bool {
        self.1.get(chance(self.0, features))
    }
}

/// Fits weights by stochastic gradient descent, with a step for each weight that shrinks as in AdaGrad.
pub(super) struct Learner {
    /// Each weight, and the sum of the squares of its errors.
    weights: Vec<(f32, f32)>,
}

impl Learner {
    const STEP: f32 = 0.35 * UNITS_OF_A_DOUBLING as f32;

    pub(super) fn new(len: usize) -> Self {
        Self { weights: vec![(0.0, 1.0); len] }
    }

    /// The weights to store. One that has seen too few errors to pay for its place becomes 0.
    pub(super) fn finish(self) -> Vec<i8> {
        self.weights
            .into_iter()
            .map(|(weight, errors)| if weight * weight * errors < 64.0 { 0 } else { weight.round() as i8 })
            .collect()
    }
}

impl BitCoder for Learner {
    #[inline(always)]
    fn code<const K: usize>(&mut self, features: [usize; K], bit: bool) -> bool {
        let sum: f32 = features.iter().map(|feature| self.weights[*feature].0).sum();
        let error = f32::from(chance_of_sum((sum + 0.5f32.copysign(sum)) as i32)) / 65536.0 - f32::from(u8::from(!bit));
        if error.abs() > 1.0 / 2048.0 {
            for feature in features {
                let (weight, errors) = &mut self.weights[feature];
                *errors += error * error;
                *weight += Self::STEP * error / errors.sqrt();
            }
        }
        bit
    }
}
