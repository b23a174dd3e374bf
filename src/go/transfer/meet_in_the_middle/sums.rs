//! Adding up the numbers of positions that a join finds for each border pattern.

use super::gather::TileRow;
use crate::go::Point;
use crate::go::problem::{Letter, Question};
use crate::go::transfer::arithmetic::Modulus;
use crate::go::transfer::states::{HalfRow, LEFT, DEPTH};

/// One thread's sums. Each modulus has one for each total of the join or, for occupancy, one for each pattern of each half row.
pub(super) struct Sums<'a> {
    /// The passive and the active half row.
    halves: [&'a HalfRow; 2],
    moduli: &'a [Modulus],
    is_by_pattern: bool,
    /// Modulus by modulus. Sums by pattern are those of the passive patterns, then of the active ones by polarity.
    /// They are reduced only before they could overflow.
    sums: Vec<u64>,
    sums_per_modulus: usize,
}

impl<'a> Sums<'a> {
    pub fn new(question: Question, halves: [&'a HalfRow; 2], moduli: &'a [Modulus], totals: usize) -> Self {
        let [passive, active] = halves;
        let is_by_pattern = question == Question::Occupancy;
        let patterns = passive.patterns.len() + active.patterns.len() * active.polarities;
        let sums_per_modulus = if is_by_pattern { patterns } else { totals };
        Self { halves, moduli, is_by_pattern, sums: vec![0; moduli.len() * sums_per_modulus], sums_per_modulus }
    }

    /// Adds the `totals` that the lanes of `rows` have under the moduli of one `plane`, to the sums at `index`.
    pub fn add(&mut self, plane: usize, index: usize, rows: &[TileRow], mut totals: &[u32]) {
        let (depth, [passive, active]) = (self.halves[0].depth, self.halves.map(|half| half.patterns.len()));
        let mut by_prime = [0; DEPTH];
        for row in rows {
            let lanes = totals.split_off(..row.lanes).expect("a total for each lane");
            let multiplied = lanes.iter().map(|total| u64::from(row.multiplicity) * u64::from(*total));
            if self.is_by_pattern {
                for (pattern, total) in row.passive_patterns.clone().zip(multiplied) {
                    self.add_to(plane, pattern, total);
                    self.add_to(plane, passive + row.polarity * active + row.active_pattern, total);
                }
            } else if depth > 1 {
                for totals in lanes.as_chunks::<DEPTH>().0 {
                    for (sum, total) in by_prime.iter_mut().zip(totals) {
                        *sum += u64::from(row.multiplicity) * u64::from(*total);
                    }
                }
            } else {
                by_prime[0] += multiplied.sum::<u64>();
            }
        }
        for (modulus, total) in (plane * depth..self.moduli.len()).zip(&by_prime[..depth]) {
            self.add_to(modulus, index, *total);
        }
    }

    /// `term` is below 2^62, and so is the sum.
    fn add_to(&mut self, modulus: usize, index: usize, term: u64) {
        let sum = &mut self.sums[modulus * self.sums_per_modulus + index];
        *sum += term;
        if *sum >= 1 << 62 {
            *sum = self.moduli[modulus].prime.reduce(*sum).into();
        }
    }

    /// The sums of two threads together.
    pub fn merge(mut self, other: Self) -> Self {
        for (index, term) in other.sums.into_iter().enumerate() {
            self.add_to(index / self.sums_per_modulus, index % self.sums_per_modulus, term);
        }
        self
    }

    /// For each modulus, the totals or, for occupancy, twice the totals by column and colour.
    pub fn totals(&self, active_side: usize) -> Vec<Vec<u32>> {
        let totals = |(sums, &Modulus { prime, .. }): (&[u64], &Modulus)| {
            let sums: Vec<_> = sums.iter().map(|sum| u64::from(prime.reduce(*sum))).collect();
            let sums = if self.is_by_pattern { self.by_column(&sums, active_side) } else { sums };
            // The dot product of the traversal was divided by 2^32, which this undoes.
            sums.into_iter().map(|sum| prime.to_montgomery(prime.reduce(sum))).collect()
        };
        self.sums.chunks(self.sums_per_modulus).zip(self.moduli).map(totals).collect()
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
