//! Fitting a network to labelled positions: backpropagation of the cross-entropy, and AdamW.
//!
//! The linear weights stay as they are, so the network has only their errors to learn. No sum depends on the width of
//! the CPU's vectors, so every machine fits the same weights.

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use fearless_simd::Simd;

use super::network::{
    BUCKETS, Bucket, Dimensions, FULL_SUM, GROUP_UNITS, Group, MOST_GROUPS, MOST_OUTPUT_WEIGHT, MOST_SQUARES, Network,
    OUTPUT_SCALE_BITS, UNIT_FACTOR,
};
use super::{Evaluation, Trainer, Weights};
use crate::adamw::AdamW;
use crate::draughts::search::score::MAN;
use crate::draughts::{Board, Colour, Variant};
use crate::error::bail;
use crate::random::Rng;
use crate::runtime::dispatch_wide;
use crate::{Result, SimdLevel};

/// Within this, no sum of a whole board's weights overflows when they are rounded.
const MOST_WEIGHT: f32 = 1.75;
const WEIGHT_DECAY: f32 = 0.02;

/// One number for each hidden unit of a group.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Units([f32; GROUP_UNITS]);

/// A position as a [`NetworkTrainer`] sees it. It is small, so that many millions fit in memory.
#[derive(Clone, Copy, Debug)]
pub struct NetworkInput {
    /// The mover's pieces, the opponent's and the kings, with a bit for each square as the mover views it.
    sets: [[u8; MOST_SQUARES / 8]; 3],
    mover: Colour,
    /// The score of the linear weights, for the mover.
    linear: i16,
}

/// A network that is being fitted to positions with known results. `examples/train` uses it with self-play.
///
/// ```
/// use boardcount::draughts::search::{NetworkTrainer, Patterns, Weights};
/// use boardcount::draughts::{Board, Variant};
/// let variant = Variant::default();
/// let mut trainer = NetworkTrainer::new(variant, &Weights::material(Patterns::Neighbours, &variant.rules), 128, 1.0)?;
/// let input = trainer.input(&Board::from_fen(variant, "W:W28:B1")?)?;
/// trainer.learn(&[(input, 1.0)], 0.005);
/// assert!(trainer.logit(&input) > 0.0);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone)]
pub struct NetworkTrainer {
    /// The evaluation without any network.
    linear: Evaluation,
    dimensions: Dimensions,
    /// The logits that a man is worth in the linear score, before a bucket's factor.
    logits_per_man: f32,
    /// The hidden weights and then the output weights, as in [`Network`]. The last has each bucket's bias, and then
    /// what each bucket's factor exceeds 1 by.
    parameters: Vec<Units>,
    gradients: Vec<Units>,
    optimiser: AdamW,
}

impl NetworkTrainer {
    /// A trainer of `units` hidden units for the board of `variant`, beside the linear part of `weights`, in whose scores
    /// a man is worth `logits_per_man`. It starts from as many units of their network as it can.
    ///
    /// `units` is 128, 256, 384 or 512. The board has an even width and height, and at most 72 played squares.
    pub fn new(variant: Variant, weights: &Weights, units: usize, logits_per_man: f32) -> Result<Self> {
        let (board, size) = (Board::new(variant)?, variant.size);
        let [width, height, squares, pieces, groups] =
            [size.width, size.height, board.grid().squares().len(), board.pieces().count(), units / GROUP_UNITS]
                .map(|number| i16::try_from(number).unwrap_or(0));
        let dimensions = Dimensions { width, height, squares, pieces, groups };
        if !(dimensions.are_valid() && units.is_multiple_of(GROUP_UNITS)) {
            bail!(InvalidArgument, "there is no network of {units} units for {} on {size}", variant.name);
        }
        let zeroes = vec![Units::zeroed(); (dimensions.rows() + 2 * BUCKETS) * groups as usize + 1];
        let (mut parameters, mut random) = (zeroes.clone(), Rng::new(0));
        let (rows, biases) =
            parameters[..dimensions.rows() * groups as usize].split_at_mut((dimensions.rows() - 1) * groups as usize);
        cast_slice_mut(rows).fill_with(|| 0.2 * random.fraction() as f32 - 0.1);
        biases.fill(Units([0.4; _]));
        let linear = Evaluation::new(variant, weights.without_network())?;
        let optimiser = AdamW::new(zeroes.len() * GROUP_UNITS, WEIGHT_DECAY);
        let mut trainer = Self { linear, dimensions, logits_per_man, parameters, gradients: zeroes, optimiser };
        weights
            .network
            .iter()
            .filter(|known| known.dimensions.fit(board.grid()))
            .for_each(|known| trainer.adopt(known));
        Ok(trainer)
    }

    fn groups(&self) -> usize {
        self.dimensions.groups as usize
    }

    /// The logits that one unit of a bucket's output weights is worth, for each unit of its scale.
    fn logits_per_output(logits_per_man: f32) -> f32 {
        f32::from(FULL_SUM).powi(2) * logits_per_man / MAN as f32 / (1 << OUTPUT_SCALE_BITS) as f32
    }

    /// Undoes the rounding of [`weights`](Self::weights).
    fn adopt(&mut self, network: &Network) {
        let (groups, known_groups, logits_per_man) =
            (self.groups(), network.dimensions.groups as usize, self.logits_per_man);
        let per_output =
            |bucket: &Bucket| [f32::from(bucket.output_scale) * Self::logits_per_output(logits_per_man); 2];
        let factors = std::iter::repeat_n(1.0 / f32::from(FULL_SUM), self.dimensions.rows())
            .chain(network.buckets.iter().flat_map(per_output));
        let known = network.hidden.chunks(known_groups).chain(network.output.chunks(known_groups));
        let (last, rows) = self.parameters.split_last_mut().expect("there are parameters");
        for ((row, known), factor) in rows.chunks_mut(groups).zip(known).zip(factors) {
            for (units, group) in row.iter_mut().zip(known) {
                units.0 = group.0.map(|weight| f32::from(weight) * factor);
            }
        }
        for (number, bucket) in network.buckets.iter().enumerate() {
            last.0[number] = f32::from(bucket.bias) * logits_per_man / MAN as f32;
            last.0[BUCKETS + number] = f32::from(bucket.linear_factor) / f32::from(UNIT_FACTOR) - 1.0;
        }
    }

    /// The weights so far, scaled so that a lead of `logits_per_man` scores as one man.
    pub fn weights(&self, logits_per_man: f32) -> Weights {
        let rounded = |units: &Units, factor: f32| Group(units.0.map(|weight| (weight * factor).round() as i16));
        let (hidden, rest) = self.parameters.split_at(self.dimensions.rows() * self.groups());
        let (last, output) = rest.split_last().expect("there are parameters");
        let mut network = Network::zeroed(self.dimensions);
        network.hidden = hidden.iter().map(|units| rounded(units, FULL_SUM.into())).collect();
        network.output.clear();
        for (number, weights) in output.chunks(2 * self.groups()).enumerate() {
            let greatest = weights.iter().flat_map(|units| units.0).map(f32::abs).fold(0.0, f32::max);
            let per_output = Self::logits_per_output(logits_per_man);
            let output_scale = ((greatest / f32::from(MOST_OUTPUT_WEIGHT) / per_output).ceil() as i16).max(1);
            network
                .output
                .extend(weights.iter().map(|units| rounded(units, 1.0 / per_output / f32::from(output_scale))));
            let factor = (1.0 + last.0[BUCKETS + number]) * self.logits_per_man / logits_per_man;
            network.buckets[number] = Bucket {
                linear_factor: (factor * f32::from(UNIT_FACTOR)).round() as i16,
                bias: (last.0[number] / logits_per_man * MAN as f32).round() as i16,
                output_scale,
            };
        }
        Weights { network: Some(network), ..self.linear.weights.clone() }
    }

    /// The position of `board`, which must be of the trainer's variant.
    pub fn input(&self, board: &Board) -> Result<NetworkInput> {
        let (linear, mover, mut sets) = (self.linear.hundredths(board)? as i16, board.mover(), [[0; _]; 3]);
        for (square, piece) in board.pieces() {
            let square = self.dimensions.views(board.grid(), square)[mover as usize];
            sets[usize::from(piece.colour != mover)][square / 8] |= 1 << (square % 8);
            sets[2][square / 8] |= u8::from(piece.is_king) << (square % 8);
        }
        Ok(NetworkInput { sets, mover, linear })
    }

    /// White's lead in logits.
    pub fn logit(&self, input: &NetworkInput) -> f32 {
        let pass = &mut Pass::new();
        self.forward(input, pass) * if input.mover == Colour::White { 1.0 } else { -1.0 }
    }

    /// Takes one step towards the labels of `batch`, each of which is White's expected score from 0 to 1. About a
    /// thousand positions make a good batch, with a `rate` that falls from 0.005 to 0.
    pub fn learn(&mut self, batch: &[(NetworkInput, f32)], rate: f32) {
        let (level, pass) = (SimdLevel::best().token(), &mut Pass::new());
        dispatch_wide!(level, simd => simd.vectorize(#[inline(always)] || {
            for (input, label) in batch {
                let label = if input.mover == Colour::White { *label } else { 1.0 - *label };
                let error = Trainer::expected_score(self.forward(input, pass)) - label;
                self.backward(pass, error);
            }
            self.descend(rate);
        }));
    }

    /// The mover's lead in logits.
    #[inline(always)]
    fn forward(&self, input: &NetworkInput, pass: &mut Pass) -> f32 {
        let set = |number: usize| {
            let mut bytes = [0; 16];
            bytes[..MOST_SQUARES / 8].copy_from_slice(&input.sets[number]);
            u128::from_le_bytes(bytes)
        };
        let (dimensions, groups, opponents, kings) = (self.dimensions, self.groups(), set(1), set(2));
        let (mut pieces, mut count) = (set(0) | opponents, 0);
        while pieces != 0 {
            let square = pieces.trailing_zeros() as usize;
            let (is_others, is_king) = (opponents >> square & 1 != 0, kings >> square & 1 != 0);
            pass.rows[0][count] = dimensions.row(square, is_others, is_king) * groups;
            pass.rows[1][count] =
                dimensions.row(dimensions.squares as usize - 1 - square, !is_others, is_king) * groups;
            (pieces, count) = (pieces & (pieces - 1), count + 1);
        }
        pass.rows.iter_mut().for_each(|rows| rows[count] = (dimensions.rows() - 1) * groups);
        (pass.row_count, pass.bucket) = (count + 1, dimensions.bucket(count as u32));
        pass.linear = f32::from(input.linear) / MAN as f32 * self.logits_per_man;
        let mut terms = [0.0; 16];
        for view in 0..2 {
            for group in 0..groups {
                let mut sums = [0.0; GROUP_UNITS];
                for row in &pass.rows[view][..pass.row_count] {
                    add(&mut sums, &self.parameters[row + group].0);
                }
                pass.sums[view][group].0 = sums;
                let weights = &self.parameters[self.output_row(pass.bucket, view) + group].0;
                for (sums, weights) in sums.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
                    for lane in 0..16 {
                        terms[lane] += sums[lane].clamp(0.0, 1.0).powi(2) * weights[lane];
                    }
                }
            }
        }
        let last = &self.parameters[self.parameters.len() - 1].0;
        terms.iter().sum::<f32>() + last[pass.bucket] + (1.0 + last[BUCKETS + pass.bucket]) * pass.linear
    }

    #[inline(always)]
    fn output_row(&self, bucket: usize, view: usize) -> usize {
        (self.dimensions.rows() + 2 * bucket + view) * self.groups()
    }

    /// Adds the gradients of the position that `pass` has seen.
    #[inline(always)]
    fn backward(&mut self, pass: &Pass, error: f32) {
        for view in 0..2 {
            for group in 0..self.groups() {
                let output = self.output_row(pass.bucket, view) + group;
                let (sums, weights) = (&pass.sums[view][group].0, &self.parameters[output].0);
                let (mut of_sums, mut of_weights) = ([0.0; GROUP_UNITS], [0.0; GROUP_UNITS]);
                for unit in 0..GROUP_UNITS {
                    let clipped = sums[unit].clamp(0.0, 1.0);
                    of_weights[unit] = error * clipped * clipped;
                    of_sums[unit] = 2.0 * error * weights[unit] * if clipped < 1.0 { clipped } else { 0.0 };
                }
                add(&mut self.gradients[output].0, &of_weights);
                for row in &pass.rows[view][..pass.row_count] {
                    add(&mut self.gradients[row + group].0, &of_sums);
                }
            }
        }
        let last = &mut self.gradients.last_mut().expect("there are parameters").0;
        last[pass.bucket] += error;
        last[BUCKETS + pass.bucket] += error * pass.linear;
    }

    /// Applies the gradients, and clears them.
    #[inline(always)]
    fn descend(&mut self, rate: f32) {
        let (weights, gradients) = (cast_slice_mut(&mut self.parameters), cast_slice_mut(&mut self.gradients));
        self.optimiser.step(weights, gradients, rate);
        weights.iter_mut().for_each(|weight| *weight = weight.clamp(-MOST_WEIGHT, MOST_WEIGHT));
        gradients.fill(0.0);
    }
}

/// What the backward pass needs of the forward one.
struct Pass {
    /// For the mover's view and the opponent's: where the row of each piece starts, and last that of the biases.
    rows: [[usize; MOST_SQUARES + 1]; 2],
    row_count: usize,
    sums: [[Units; MOST_GROUPS]; 2],
    bucket: usize,
    /// The linear score in logits.
    linear: f32,
}

impl Pass {
    fn new() -> Self {
        Self { rows: [[0; _]; 2], row_count: 0, sums: Zeroable::zeroed(), bucket: 0, linear: 0.0 }
    }
}

#[inline(always)]
fn add(sums: &mut [f32; GROUP_UNITS], terms: &[f32; GROUP_UNITS]) {
    for unit in 0..GROUP_UNITS {
        sums[unit] += terms[unit];
    }
}
