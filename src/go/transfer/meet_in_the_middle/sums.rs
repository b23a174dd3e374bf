//! Adding up the numbers of positions that a join finds for each border pattern.

use super::gather::TileRow;
use crate::go::Point;
use crate::go::problem::{Letter, Question};
use crate::go::transfer::arithmetic::Modulus;
use crate::go::transfer::states::{HalfRow, LEFT};

/// One thread's sums. Each modulus has one for each total of the join or, for occupancy, one for each pattern of each half row.
pub(super) struct Sums<'a> {
    /// The passive and the active half row.
    halves: [&'a HalfRow; 2],
    moduli: &'a [Modulus],
    is_by_pattern: bool,
    /// Modulus by modulus. Sums by pattern are those of the passive patterns, then of the active ones by polarity.
    sums: Vec<u32>,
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

    /// Adds the `totals` that the patterns of `rows` have under one `modulus`, to the sum at `index`.
    pub fn add(&mut self, modulus: usize, index: usize, rows: &[TileRow], mut totals: &[u32]) {
        let (prime, [passive, active]) = (self.moduli[modulus].prime, self.halves.map(|half| half.patterns.len()));
        let (sums, mut overall) = (&mut self.sums[modulus * self.sums_per_modulus..][..self.sums_per_modulus], 0);
        for row in rows {
            let lanes = totals.split_off(..row.passive_patterns.len()).expect("a total for each lane");
            let multiplied = lanes.iter().map(|total| u64::from(row.multiplicity) * u64::from(*total));
            if !self.is_by_pattern {
                overall += multiplied.sum::<u64>();
                continue;
            }
            for (pattern, total) in row.passive_patterns.clone().zip(multiplied.map(|total| prime.reduce(total))) {
                for index in [pattern, passive + row.polarity * active + row.active_pattern] {
                    sums[index] = prime.add(sums[index], total);
                }
            }
        }
        sums[index] = prime.reduce(overall + u64::from(sums[index]));
    }

    /// The sums of two threads together.
    pub fn merge(mut self, other: Self) -> Self {
        for (index, (sum, term)) in self.sums.iter_mut().zip(other.sums).enumerate() {
            *sum = self.moduli[index / self.sums_per_modulus].prime.add(*sum, term);
        }
        self
    }

    /// For each modulus, the totals or, for occupancy, twice the totals by column and colour.
    pub fn totals(&self, active_side: usize) -> Vec<Vec<u32>> {
        let totals = |(sums, &Modulus { prime, .. }): (&[u32], &Modulus)| {
            let sums = if self.is_by_pattern { self.by_column(sums, active_side) } else { sums.iter().map(|sum| u64::from(*sum)).collect() };
            // The dot product of the traversal was divided by 2^32, which this undoes.
            sums.into_iter().map(|sum| prime.to_montgomery(prime.reduce(sum))).collect()
        };
        self.sums.chunks(self.sums_per_modulus).zip(self.moduli).map(totals).collect()
    }

    /// Adds each pattern's sum to the colour that it has in each column.
    ///
    /// The sum of a pattern that also stands for its colour swap belongs half to each. To avoid halving, each of the
    /// two gets the whole sum, and a pattern that stands only for itself gets it twice.
    fn by_column(&self, sums: &[u32], active_side: usize) -> Vec<u64> {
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
                        totals[column][colour] += u64::from(*sum);
                    }
                }
            }
        }
        totals.into_flattened()
    }
}
