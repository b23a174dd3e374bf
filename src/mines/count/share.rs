//! Shares the mine total among the regions: a product tree over their polynomials, and the way
//! back down it, which gives each region the weight of the rest of the board.

use std::ops::Range;

use super::compile::append;
use super::scaled::Scaled;
use super::weight::{Weight, convolve, correlate};
use crate::Result;
use crate::mines::meter::Meter;

/// Terms of one factor multiplied between two looks at the budget.
const TERMS_PER_CHECK: usize = 64;

#[derive(Clone)]
struct Polynomial {
    /// The mines of its first kept term.
    fewest: usize,
    kept: Range<usize>,
    /// Where its terms began before trimming.
    start: usize,
}

/// Factors come first; polynomial `factors + i` is the product of `2i` and `2i + 1`.
#[derive(Default)]
pub(crate) struct Share<W> {
    polynomials: Vec<Polynomial>,
    factors: usize,
    ways: Vec<W>,
    rest: Vec<W>,
}

impl<W: Weight> Share<W> {
    pub fn clear(&mut self) {
        self.polynomials.clear();
        self.ways.clear();
        self.factors = 0;
    }

    /// Adds a factor whose first term is for `fewest` mines.
    pub fn push(&mut self, fewest: usize, ways: impl IntoIterator<Item = W>) {
        let kept = append(&mut self.ways, ways);
        self.polynomials.push(Polynomial { fewest, start: kept.start, kept });
        self.factors += 1;
    }

    pub fn factors(&self) -> impl Iterator<Item = (usize, &[W])> {
        self.polynomials[..self.factors].iter().map(|factor| (factor.fewest, &self.ways[factor.kept.clone()]))
    }

    /// Multiplies the factors and returns the product. `keep` chooses the terms of each partial
    /// product that matter.
    pub fn multiply(&mut self, keep: impl Fn(&[W]) -> Range<usize>, meter: &mut Meter) -> Result<(usize, &[W])> {
        if self.factors == 0 {
            self.push(0, [W::from_small(1)]);
        }
        self.polynomials.truncate(self.factors);
        self.ways.truncate(self.polynomials[self.factors - 1].kept.end);
        for pair in 0..self.factors - 1 {
            let (a, b) = (&self.polynomials[2 * pair], &self.polynomials[2 * pair + 1]);
            let (start, len) = (self.ways.len(), a.kept.len() + b.kept.len() - 1);
            meter.reserve(&mut self.ways, len)?;
            self.ways.resize(start + len, W::default());
            let (factors, product) = self.ways.split_at_mut(start);
            for (chunk, terms) in factors[a.kept.clone()].chunks(TERMS_PER_CHECK).enumerate() {
                meter.spend(W::COST * terms.len() * b.kept.len())?;
                convolve(&mut product[chunk * TERMS_PER_CHECK..], terms, &factors[b.kept.clone()]);
            }
            let kept = keep(product);
            let fewest = a.fewest + b.fewest + kept.start;
            self.polynomials.push(Polynomial { fewest, kept: start + kept.start..start + kept.end, start });
        }
        let product = &self.polynomials[self.polynomials.len() - 1];
        Ok((product.fewest, &self.ways[product.kept.clone()]))
    }

    /// Carries down the tree the ways to fill the board outside all factors, for each term of the product.
    pub fn spread(&mut self, outside: impl IntoIterator<Item = W>, meter: &mut Meter) -> Result<()> {
        self.rest.clear();
        meter.reserve(&mut self.rest, self.ways.len())?;
        self.rest.resize(self.ways.len(), W::default());
        let product = self.polynomials[self.polynomials.len() - 1].kept.clone();
        self.rest[product].iter_mut().zip(outside).for_each(|(rest, ways)| *rest = ways);
        for pair in (0..self.factors - 1).rev() {
            let (factors, product) = self.rest.split_at_mut(self.polynomials[self.factors + pair].start);
            for side in 0..2 {
                let own = &self.polynomials[2 * pair + side].kept;
                let sibling = &self.ways[self.polynomials[2 * pair + 1 - side].kept.clone()];
                for (chunk, terms) in sibling.chunks(TERMS_PER_CHECK).enumerate() {
                    meter.spend(W::COST * terms.len() * own.len())?;
                    correlate(&mut factors[own.clone()], &product[chunk * TERMS_PER_CHECK..], terms);
                }
            }
        }
        Ok(())
    }

    /// After [`spread`](Self::spread): for each term of a factor, the ways to fill all else.
    pub fn outside(&self, factor: usize) -> &[W] {
        &self.rest[self.polynomials[factor].kept.clone()]
    }
}

/// Makes long products affordable. If each mine is weighted so that the expected total is the true
/// one, every partial product is a narrow bell, and its tails lie far below rounding error.
pub(crate) struct Tilt {
    /// Base-2 logarithm of the weight of a mine.
    per_mine: f64,
}

impl Tilt {
    /// Terms this many bits below a product's largest are dropped.
    const DROPPED_BITS: f64 = 200.0;
    /// The total may lie this many bits below the peak before dropped terms could matter.
    const TRUSTED_BITS: f64 = 80.0;

    pub fn find(share: &Share<Scaled>, free: usize, mines: usize) -> Self {
        let logs: Vec<(usize, Vec<f64>)> =
            share.factors().map(|(fewest, ways)| (fewest, ways.iter().map(|ways| ways.log2()).collect())).collect();
        let expected_mines = |per_mine: f64| {
            let in_regions = logs.iter().map(|(fewest, logs)| {
                let tilted = || (0..).map(f64::from).zip(logs).map(|(extra, log)| (extra, log + extra * per_mine));
                let peak = tilted().map(|(_, log)| log).fold(f64::MIN, f64::max);
                let weights = tilted().map(|(extra, log)| (extra, (log - peak).exp2()));
                let (sum, moment) =
                    weights.fold((0.0, 0.0), |(sum, moment), (extra, weight)| (sum + weight, moment + extra * weight));
                *fewest as f64 + moment / sum
            });
            in_regions.sum::<f64>() + free as f64 / (1.0 + (-per_mine).exp2())
        };
        let (mut low, mut high) = (-64.0, 64.0);
        for _ in 0..20 {
            let middle = (low + high) / 2.0;
            if expected_mines(middle) < mines as f64 { low = middle } else { high = middle }
        }
        Self { per_mine: low }
    }

    fn tilted(&self, ways: &[Scaled]) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator {
        ways.iter().enumerate().map(|(extra, ways)| ways.log2() + extra as f64 * self.per_mine)
    }

    pub fn keep(&self, ways: &[Scaled]) -> Range<usize> {
        let floor = self.tilted(ways).fold(f64::MIN, f64::max) - Self::DROPPED_BITS;
        let first = self.tilted(ways).position(|log| log >= floor).unwrap_or(0);
        first..self.tilted(ways).rposition(|log| log >= floor).unwrap_or(first) + 1
    }

    /// Whether `total` dwarfs all that was dropped from `product`, whose first term leaves `mines`
    /// for the `free` cells.
    pub fn is_sound(&self, product: &[Scaled], free: usize, mines: isize, total: Scaled) -> bool {
        let peak = self.tilted(product).fold(f64::MIN, f64::max) + free as f64 * (1.0 + self.per_mine.exp2()).log2();
        total.log2() + mines as f64 * self.per_mine >= peak - Self::TRUSTED_BITS
    }
}
