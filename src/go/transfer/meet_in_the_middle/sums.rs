//! Adding up the numbers of positions that a join finds for each border pattern.

use super::gather::TileRow;
use crate::go::Point;
use crate::go::problem::{Letter, Question};
use crate::go::transfer::arithmetic::Modulus;
use crate::go::transfer::states::{DEPTH, HalfRow, LEFT};

/// A sum below this has room for the totals of one more pack.
const LIMIT: u64 = 1 << 62;

/// One thread's sums. Each modulus has one for each total of the join or, for occupancy, for each pattern of each half
/// row: first those of the passive patterns, then those of the active ones by polarity.
pub(super) struct Sums<'a> {
    /// The passive and the active half row.
    halves: [&'a HalfRow; 2],
    moduli: &'a [Modulus],
    is_by_pattern: bool,
    /// Each of those sums for all moduli, and for as many more as fill up a deep plane.
    sums: Vec<u64>,
    stride: usize,
}

impl<'a> Sums<'a> {
    pub fn new(question: Question, halves: [&'a HalfRow; 2], moduli: &'a [Modulus], totals: usize) -> Self {
        let ([passive, active], is_by_pattern) = (halves, question == Question::Occupancy);
        let patterns = passive.patterns.len() + active.patterns.len() * active.polarities;
        let (sums_per_modulus, stride) =
            (if is_by_pattern { patterns } else { totals }, moduli.len().next_multiple_of(passive.depth));
        Self { halves, moduli, is_by_pattern, sums: vec![0; sums_per_modulus * stride], stride }
    }

    /// Adds the `totals` that the lanes of `rows` have under the moduli of one `plane`, to the sums at `index`.
    pub fn add(&mut self, plane: usize, index: usize, rows: &[TileRow], mut totals: &[u32]) {
        let (depth, [passive, active]) = (self.halves[0].depth, self.halves.map(|half| half.patterns.len()));
        let mut by_prime = [0; DEPTH];
        for row in rows {
            let lanes = totals.split_off(..row.lanes).expect("a total for each lane");
            let multiplied = |total: &u32| u64::from(row.multiplicity) * u64::from(*total);
            if self.is_by_pattern {
                for (pattern, total) in row.passive_patterns.clone().zip(lanes.iter().map(multiplied)) {
                    self.add_to(pattern, plane, [total]);
                    self.add_to(passive + row.polarity * active + row.active_pattern, plane, [total]);
                }
            } else if depth > 1 {
                for totals in lanes.as_chunks::<DEPTH>().0 {
                    by_prime.iter_mut().zip(totals).for_each(|(sum, total)| *sum += multiplied(total));
                }
            } else {
                by_prime[0] += lanes.iter().map(multiplied).sum::<u64>();
            }
        }
        if depth > 1 { self.add_to(index, plane * depth, by_prime) } else { self.add_to(index, plane, [by_prime[0]]) }
    }

    /// Adds `terms`, which are below the limit, to the sums at `index` of the moduli from `first` on.
    #[inline(always)]
    fn add_to<const N: usize>(&mut self, index: usize, first: usize, terms: [u64; N]) {
        let sums = &mut self.sums[index * self.stride + first..][..N];
        sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        if sums.iter().fold(0, |bits, sum| bits | sum) >= LIMIT {
            // A lane that only fills up a plane has no modulus, and any value will do for it.
            let primes = (first..).map(|modulus| self.moduli[modulus.min(self.moduli.len() - 1)].prime);
            sums.iter_mut().zip(primes).for_each(|(sum, prime)| *sum = prime.reduce(*sum).into());
        }
    }

    /// The sums of two threads together.
    pub fn merge(mut self, other: Self) -> Self {
        for (place, term) in other.sums.into_iter().enumerate() {
            self.add_to(place / self.stride, place % self.stride, [term]);
        }
        self
    }

    /// For each modulus, the totals or, for occupancy, twice the totals by column and colour.
    pub fn totals(&self, active_side: usize) -> Vec<Vec<u32>> {
        let totals = |(modulus, &Modulus { prime, .. }): (usize, &Modulus)| {
            let sums = self.sums[modulus..].iter().step_by(self.stride);
            let sums: Vec<_> = sums.map(|sum| u64::from(prime.reduce(*sum))).collect();
            let sums = if self.is_by_pattern { self.by_column(&sums, active_side) } else { sums };
            // The dot product of the traversal was divided by 2^32, which this undoes.
            sums.into_iter().map(|sum| prime.to_montgomery(prime.reduce(sum))).collect()
        };
        self.moduli.iter().enumerate().map(totals).collect()
    }

    /// Adds each pattern's sum to the colour that it has in each column.
    ///
    /// The sum of a pattern that also stands for its colour swap belongs half to each. To avoid halving, each of the
    /// two gets the whole sum, and a pattern that stands only for itself gets it twice.
    fn by_column(&self, sums: &[u64], active_side: usize) -> Vec<u64> {
        let [passive, active] = self.halves;
        let (passive_sums, active_sums) = sums.split_at(passive.patterns.len());
        let cut = if active_side == LEFT { active.columns } else { passive.columns };
        let mut totals = vec![[0; Point::COLOURS.len()]; passive.columns + active.columns];
        for (half, side, sums) in [(passive, 1 - active_side, passive_sums), (active, active_side, active_sums)] {
            for (index, sum) in sums.iter().enumerate() {
                let pattern = half.pattern(index % half.patterns.len(), index / half.patterns.len());
                for from_cut in 0..half.columns {
                    let column = if side == LEFT { cut - 1 - from_cut } else { cut + from_cut };
                    let letter = pattern.get(from_cut);
                    let second_letter = if half.polarities == 2 { letter.swapped() } else { letter };
                    for colour in [letter, second_letter].into_iter().filter_map(Letter::colour) {
                        totals[column][colour] += sum;
                    }
                }
            }
        }
        totals.into_flattened()
    }
}
