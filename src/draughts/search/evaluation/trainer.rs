//! Fitting the linear weights to labelled positions: logistic regression by AdaGrad (Duchi, Hazan and Singer, 2011).
//!
//! Most patterns are too rare to be learnt alone. So while it is trained, a pattern's weight is the sum of a parameter
//! of its own and those of its *parts*: the smaller patterns within it, which many others share. The sums are what
//! ships.

use super::weights::{Patterns, Scalar, Weights};
use super::{Features, is_scale_of_many_men};
use crate::draughts::Rules;

/// The number of patterns of one row of a rectangle, which has two squares.
const ROW_PATTERNS: usize = 9;
/// Each sum of squared gradients starts from this, which keeps a rare pattern's first steps small.
const INITIAL_SQUARED_GRADIENTS: f32 = 1.0;
/// The number of weights at the front that count pieces.
const MATERIAL_WEIGHTS: usize = Scalar::MorePieces as usize + 1;
/// The factors on the learning rate. Material has far to go, while large counts and whole patterns easily overshoot.
const MATERIAL_RATE: f32 = 3.0;
const LARGE_COUNT_RATE: f32 = 0.25;
const WHOLE_PATTERN_RATE: f32 = 0.5;
/// This weight is set and not learnt. Shallow games seldom finish off a weaker side, so fitting them would teach the
/// kings to stay away.
const FIXED_WEIGHT: usize = Scalar::DistanceToOpponent as usize;
const FIXED_WEIGHT_LOGITS: f32 = -0.08;

/// A number that is being learnt.
#[derive(Clone, Copy)]
struct Parameter {
    value: f32,
    /// AdaGrad divides each step by the root of this sum.
    squared_gradients: f32,
}

impl Parameter {
    fn new(value: f32) -> Self {
        Self { value, squared_gradients: INITIAL_SQUARED_GRADIENTS }
    }

    fn descend(&mut self, gradient: f32, rate: f32) {
        self.squared_gradients += gradient * gradient;
        self.value -= rate * gradient / self.squared_gradients.sqrt();
    }
}

/// Linear weights that are being fitted to positions with known results. `examples/train` uses it with self-play.
///
/// Its unit is the logit: the logarithm of the odds that White scores.
///
/// ```
/// use boardcount::draughts::search::{Evaluation, Patterns, Trainer};
/// use boardcount::draughts::{Board, Variant};
/// let variant = Variant::default();
/// let mut trainer = Trainer::new(Patterns::Neighbours, &variant.rules);
/// let features = Evaluation::new(variant, trainer.weights(1.0))?.features(&Board::from_fen(variant, "W:W28:B1")?)?;
/// trainer.learn(&features, 1.0, 0.025);
/// assert!(trainer.logit(&features) > 0.0);
/// # Ok::<(), boardcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Trainer {
    patterns: Patterns,
    /// The number of weights.
    len: usize,
    /// The weights' own parameters, followed by as much room for those of their parts. Each pair is the value in the
    /// middle of the game, and how much greater it is in the opening than in the endgame.
    pairs: Vec<[Parameter; 2]>,
    scales: Vec<Parameter>,
}

impl Trainer {
    /// A trainer that knows only the values of the pieces, with a man worth one logit.
    pub fn new(patterns: Patterns, rules: &Rules) -> Self {
        Self::starting_from(&Weights::material(patterns, rules), 1.0)
    }

    /// A trainer that starts from the linear part of `weights`, in whose scores a man is worth `logits_per_man`.
    pub fn starting_from(weights: &Weights, logits_per_man: f32) -> Self {
        let patterns = weights.patterns;
        let start = |pair: &[i16; 2]| {
            let [opening, endgame] = pair.map(|weight| f32::from(weight) * logits_per_man / f32::from(Weights::MAN));
            [opening.midpoint(endgame), opening - endgame].map(Parameter::new)
        };
        let (mut pairs, len): (Vec<_>, _) = (weights.pairs.iter().map(start).collect(), patterns.weight_count());
        pairs[FIXED_WEIGHT] = [FIXED_WEIGHT_LOGITS, 0.0].map(Parameter::new);
        pairs.resize(2 * len, [Parameter::new(0.0); 2]);
        let scale = |scale: &i16| Parameter::new(f32::from(*scale) / f32::from(Weights::UNIT_SCALE));
        Self { patterns, len, pairs, scales: weights.scales.iter().map(scale).collect() }
    }

    /// White's expected score, from 0 to 1, with a lead of so many logits.
    pub fn expected_score(logit: f32) -> f32 {
        1.0 / (1.0 + (-logit).exp())
    }

    /// Visits the indices of the parameters whose sum is the weight at `index`.
    #[inline(always)]
    fn for_each_part(patterns: Patterns, len: usize, index: usize, mut visit: impl FnMut(usize)) {
        visit(index);
        let Some(pattern) = index.checked_sub(Patterns::SCALAR_WEIGHTS) else { return };
        // The parts of a rectangle are its two sub-rectangles with one row fewer, and its three with two rows fewer.
        let mut split = |table_length: usize| {
            let (pattern, first_part) = (pattern % table_length, len + pattern / table_length * table_length);
            let (shorter, shortest) = (table_length / ROW_PATTERNS, table_length / ROW_PATTERNS.pow(2));
            visit(first_part + pattern % shorter);
            visit(first_part + shorter + pattern / ROW_PATTERNS);
            visit(first_part + 2 * shorter + pattern % shortest);
            visit(first_part + 3 * shorter + pattern / ROW_PATTERNS % shortest);
            visit(first_part + 4 * shorter + pattern / ROW_PATTERNS.pow(2));
        };
        // Constant lengths make the divisions cheap.
        match patterns {
            // The one part of a man's neighbourhood is the same neighbours on any row.
            Patterns::Neighbours => visit(len + pattern % patterns.table_length()),
            Patterns::Rectangles => split(Patterns::Rectangles.table_length()),
            Patterns::TallRectangles => split(Patterns::TallRectangles.table_length()),
        }
    }

    /// The weight at `index`, as the sum of its parameters.
    fn pair(&self, index: usize) -> [f32; 2] {
        let mut sum = [0.0; 2];
        Self::for_each_part(self.patterns, self.len, index, |part| {
            sum = [0, 1].map(|half| sum[half] + self.pairs[part][half].value);
        });
        sum
    }

    /// White's lead before scaling, and the index of its scale factor.
    fn unscaled_lead(&self, features: &Features) -> (f32, usize) {
        assert_eq!(features.patterns, self.patterns, "the features are for other patterns than the trainer's");
        let term = |&(index, count): &(u32, i32)| {
            let [middle, slope] = self.pair(index as usize);
            (middle + slope * (features.phase - 0.5)) * count as f32
        };
        let lead: f32 = features.counts.iter().map(term).sum();
        (lead, features.scales[usize::from(lead < 0.0)])
    }

    /// White's lead in logits. It panics if `features` come from weights with other [`Patterns`].
    pub fn logit(&self, features: &Features) -> f32 {
        let (lead, scale) = self.unscaled_lead(features);
        lead * self.scales[scale].value
    }

    /// Takes one step towards `label`, White's expected score from 0 to 1. It panics as [`logit`](Self::logit) does.
    pub fn learn(&mut self, features: &Features, label: f32, rate: f32) {
        let (lead, scale_index) = self.unscaled_lead(features);
        let scale = &mut self.scales[scale_index];
        let error = Self::expected_score(lead * scale.value) - label;
        let gradient = error * scale.value;
        // One scale factor must stay 1, or the factors and the weights could drift against each other.
        if !is_scale_of_many_men(scale_index) {
            scale.descend(error * lead, rate * MATERIAL_RATE);
            scale.value = scale.value.clamp(0.06, 3.0);
        }
        let counts = features.counts.iter().map(|&(index, count)| (index as usize, count));
        for (index, count) in counts.filter(|(index, _)| *index != FIXED_WEIGHT) {
            let gradient = gradient * count as f32;
            let factor = match count.abs() {
                _ if index < MATERIAL_WEIGHTS => MATERIAL_RATE,
                3.. => LARGE_COUNT_RATE,
                _ => 1.0,
            };
            Self::for_each_part(self.patterns, self.len, index, |part| {
                let is_whole_pattern = part == index && index >= Patterns::SCALAR_WEIGHTS;
                let rate = rate * if is_whole_pattern { WHOLE_PATTERN_RATE } else { factor };
                self.pairs[part][0].descend(gradient, rate);
                self.pairs[part][1].descend(gradient * (features.phase - 0.5), rate);
            });
        }
    }

    /// Keeps only the share `kept` of AdaGrad's sums, so that the steps grow again when better play brings new labels.
    pub fn decay_gradients(&mut self, kept: f32) {
        for Parameter { squared_gradients, .. } in self.pairs.as_flattened_mut().iter_mut().chain(&mut self.scales) {
            *squared_gradients = INITIAL_SQUARED_GRADIENTS + (*squared_gradients - INITIAL_SQUARED_GRADIENTS) * kept;
        }
    }

    /// The weights so far, scaled so that a lead of `logits_per_man` scores as one man.
    pub fn weights(&self, logits_per_man: f32) -> Weights {
        let per_logit = f32::from(Weights::MAN) / logits_per_man;
        let pair = |index| {
            let [middle, slope] = self.pair(index);
            [0.5, -0.5].map(|phase| ((middle + slope * phase) * per_logit).round() as i16)
        };
        let scale = |parameter: &Parameter| (parameter.value * f32::from(Weights::UNIT_SCALE)).round() as i16;
        let (pairs, scales) = ((0..self.len).map(pair).collect(), self.scales.iter().map(scale).collect());
        Weights { patterns: self.patterns, pairs, scales, network: None }
    }
}
