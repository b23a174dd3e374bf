//! AdamW (Loshchilov and Hutter, 2019), the optimiser that fits the networks of draughts and of Minesweeper.

use itertools::izip;

/// The shares of the averages of the gradient and of its square that last from one step to the next.
const KEPT: [f32; 2] = [0.9, 0.999];
/// This keeps the averages of an unused weight from becoming subnormal numbers, which are slow.
const TINY: f32 = 1e-15;
/// A gradient far below this moves its weight less than a whole step.
const LEAST_DIVISOR: f32 = 1e-5;

#[derive(Clone)]
pub(crate) struct AdamW {
    weight_decay: f32,
    /// For each weight, the averages of its gradient and of the square of that.
    means: Vec<f32>,
    squares: Vec<f32>,
    /// The share of `squares` that is still their starting zero, which would make the first steps too large.
    unfilled: f32,
}

impl AdamW {
    pub(crate) fn new(weights: usize, weight_decay: f32) -> Self {
        Self { weight_decay, means: vec![0.0; weights], squares: vec![0.0; weights], unfilled: 1.0 }
    }

    /// Moves each of `weights` against its `gradient`, by about `rate` at most.
    #[inline(always)]
    pub(crate) fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        self.unfilled = (self.unfilled * KEPT[1]).max(TINY);
        let (correction, weight_decay) = ((1.0 - self.unfilled).sqrt(), self.weight_decay);
        for (weight, slope, mean, square) in izip!(weights, gradient, &mut self.means, &mut self.squares) {
            *mean = KEPT[0] * *mean + (1.0 - KEPT[0]) * slope + TINY;
            *square = KEPT[1] * *square + (1.0 - KEPT[1]) * slope * slope + TINY;
            *weight -= rate * (correction * *mean / (square.sqrt() + LEAST_DIVISOR) + weight_decay * *weight);
        }
    }
}
