//! The weights while they are fitted: logistic regression by AdaGrad.
//!
//! Most window patterns are too rare to learn alone. So each is the sum of a weight of its own and those of the
//! smaller patterns within it, which many share. The sums are what ships.

use boardcount::draughts::Rules;
use boardcount::draughts::search::{Shape, Terms, Weights};

use crate::games::{Sample, sigmoid};

/// The patterns of one row of a window.
const ROW: usize = 9;
/// Keeps a rare pattern's first steps small.
const INITIAL_CAUTION: f32 = 1.0;
/// The first weights, which count pieces.
const MATERIAL_WEIGHTS: u32 = 4;
/// Factors on the learning rate: material has far to go, while large counts and whole patterns easily overshoot.
const MATERIAL_PACE: f32 = 3.0;
const LARGE_COUNT_PACE: f32 = 0.25;
const WHOLE_PATTERN_PACE: f32 = 0.5;
/// The weight of each step between the leader's short kings and their prey. It is set, because shallow games seldom
/// finish a hunt, and fitting them teaches the kings to stay away.
const HUNTING: usize = Shape::PLAIN_WEIGHTS - 1;
const HUNTING_LOGITS: f32 = -0.08;

/// A number with the sum of its squared gradients.
#[derive(Clone, Copy)]
struct Parameter {
    value: f32,
    caution: f32,
}

impl Parameter {
    fn new(value: f32) -> Self {
        Self { value, caution: INITIAL_CAUTION }
    }

    fn descend(&mut self, gradient: f32, rate: f32) {
        self.caution += gradient * gradient;
        self.value -= rate * gradient / self.caution.sqrt();
    }
}

pub struct Model {
    /// Of the right shape, to be filled in.
    template: Weights,
    weights: usize,
    /// In logits: the value in mid-game, and how much more it is in the opening than in the endgame.
    pairs: Vec<[Parameter; 2]>,
    scales: Vec<Parameter>,
    /// What a lead of one man is worth.
    pub logits_per_man: f32,
}

impl Model {
    /// A model that knows only material.
    pub fn new(shape: Shape, rules: &Rules) -> Self {
        let mut template = Weights::material(shape, rules);
        let start = |pair: &[i16; 2]| [f32::from(pair[0]) / f32::from(Weights::MAN), 0.0].map(Parameter::new);
        let mut pairs: Vec<_> = template.pairs_mut().iter().map(start).collect();
        pairs[HUNTING][0].value = HUNTING_LOGITS;
        let weights = pairs.len();
        pairs.resize(2 * weights, [Parameter::new(0.0); 2]);
        let scales = vec![Parameter::new(1.0); template.scales_mut().len()];
        Self { template, weights, pairs, scales, logits_per_man: 1.0 }
    }

    /// Visits the parameters whose sum is the weight at `index`.
    #[inline(always)]
    fn for_each_part(shape: Shape, weights: usize, index: usize, mut visit: impl FnMut(usize)) {
        visit(index);
        let Some(pattern) = index.checked_sub(Shape::PLAIN_WEIGHTS) else { return };
        let mut split = |length: usize| {
            let (pattern, shared) = (pattern % length, weights + pattern / length * length);
            let (shorter, shortest) = (length / ROW, length / ROW / ROW);
            visit(shared + pattern % shorter);
            visit(shared + shorter + pattern / ROW);
            visit(shared + 2 * shorter + pattern % shortest);
            visit(shared + 3 * shorter + pattern / ROW % shortest);
            visit(shared + 4 * shorter + pattern / ROW / ROW);
        };
        // Constant lengths make the divisions cheap.
        match shape {
            Shape::Neighbours => visit(weights + pattern % shape.table_length()),
            Shape::Windows => split(Shape::Windows.table_length()),
            Shape::TallWindows => split(Shape::TallWindows.table_length()),
        }
    }

    fn pair(&self, index: usize) -> [f32; 2] {
        let mut sum = [0.0; 2];
        Self::for_each_part(self.template.shape(), self.weights, index, |part| {
            sum = [0, 1].map(|half| sum[half] + self.pairs[part][half].value);
        });
        sum
    }

    /// White's lead before scaling, and the index of its scale.
    fn lead(&self, terms: &Terms) -> (f32, usize) {
        let term = |&(index, count): &(u32, i32)| {
            let [middle, slope] = self.pair(index as usize);
            (middle + slope * (terms.phase - 0.5)) * count as f32
        };
        let lead: f32 = terms.counts.iter().map(term).sum();
        (lead, terms.scales[usize::from(lead < 0.0)])
    }

    /// White's lead in logits.
    pub fn logit(&self, terms: &Terms) -> f32 {
        let (lead, scale) = self.lead(terms);
        lead * self.scales[scale].value
    }

    /// Takes one step towards the sample's label.
    pub fn learn(&mut self, Sample { terms, label }: &Sample, rate: f32) {
        let (lead, scale) = self.lead(terms);
        let is_crowded = scale / 32 >= 7 * 4 && scale % 32 >= 7 * 4;
        let scale = &mut self.scales[scale];
        let error = sigmoid(lead * scale.value) - label;
        let gradient = error * scale.value;
        // With many men on both sides the scale stays 1, or it and the weights could drift against each other.
        if !is_crowded {
            scale.descend(error * lead, rate * MATERIAL_PACE);
            scale.value = scale.value.clamp(0.06, 3.0);
        }
        for &(index, count) in terms.counts.iter().filter(|(index, _)| *index as usize != HUNTING) {
            let gradient = gradient * count as f32;
            let is_pattern = index as usize >= Shape::PLAIN_WEIGHTS;
            let pace = if index < MATERIAL_WEIGHTS {
                MATERIAL_PACE
            } else if count.abs() > 2 {
                LARGE_COUNT_PACE
            } else {
                1.0
            };
            Self::for_each_part(self.template.shape(), self.weights, index as usize, |part| {
                let rate = rate * if is_pattern && part == index as usize { WHOLE_PATTERN_PACE } else { pace };
                self.pairs[part][0].descend(gradient, rate);
                self.pairs[part][1].descend(gradient * (terms.phase - 0.5), rate);
            });
        }
    }

    /// Lets the steps grow again, since better play brings new labels.
    pub fn loosen(&mut self, kept: f32) {
        for parameter in self.pairs.as_flattened_mut().iter_mut().chain(&mut self.scales) {
            parameter.caution = INITIAL_CAUTION + (parameter.caution - INITIAL_CAUTION) * kept;
        }
    }

    pub fn weights(&self) -> Weights {
        let mut weights = self.template.clone();
        let per_logit = f32::from(Weights::MAN) / self.logits_per_man;
        for (index, pair) in weights.pairs_mut().iter_mut().enumerate() {
            let [middle, slope] = self.pair(index);
            *pair = [0.5, -0.5].map(|phase| ((middle + slope * phase) * per_logit).round() as i16);
        }
        for (scale, parameter) in weights.scales_mut().iter_mut().zip(&self.scales) {
            *scale = (parameter.value * f32::from(Weights::UNIT_SCALE)).round() as i16;
        }
        weights
    }
}
