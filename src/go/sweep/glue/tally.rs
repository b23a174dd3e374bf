//! Adding up what a gluing finds for each pattern.

use super::piece::Piece;
use crate::go::Point;
use crate::go::question::Question;
use crate::go::sweep::arithmetic::Channel;
use crate::go::sweep::states::{Half, LEFT, Letter};

/// One thread's sums for each channel: one in all or, for occupancy, one for each pattern of each half.
pub(super) struct Tally<'a> {
    /// The passive and the active one.
    halves: [&'a Half; 2],
    channels: &'a [Channel],
    is_by_pattern: bool,
    /// By channel; then the passive patterns, and the active ones by colouring.
    sums: Vec<u32>,
    per_channel: usize,
}

impl<'a> Tally<'a> {
    pub fn new(question: Question, halves: [&'a Half; 2], channels: &'a [Channel]) -> Self {
        let (is_by_pattern, [passive, active]) = (question == Question::Occupancy, halves);
        let per_channel =
            if is_by_pattern { passive.patterns.len() + active.patterns.len() * active.colourings } else { 1 };
        Self { halves, channels, is_by_pattern, sums: vec![0; channels.len() * per_channel], per_channel }
    }

    /// Adds the `totals` of the lanes of `pieces`.
    pub fn add(&mut self, channel: usize, pieces: &[Piece], mut totals: &[u32]) {
        let (prime, [passive, active]) = (self.channels[channel].prime, self.halves.map(|half| half.patterns.len()));
        let (sums, mut overall) = (&mut self.sums[channel * self.per_channel..][..self.per_channel], 0);
        for piece in pieces {
            let lanes = totals.split_off(..piece.passive_patterns.len()).expect("a total for each lane");
            let weighted = lanes.iter().map(|total| u64::from(piece.weight) * u64::from(*total));
            if !self.is_by_pattern {
                overall += weighted.sum::<u64>();
                continue;
            }
            for (pattern, total) in piece.passive_patterns.clone().zip(weighted.map(|total| prime.reduce(total))) {
                for place in [pattern, passive + piece.colouring * active + piece.active_pattern] {
                    sums[place] = prime.add(sums[place], total);
                }
            }
        }
        sums[0] = prime.reduce(overall + u64::from(sums[0]));
    }

    /// The sums of two threads.
    pub fn merge(mut self, other: Self) -> Self {
        for (place, (sum, term)) in self.sums.iter_mut().zip(other.sums).enumerate() {
            *sum = self.channels[place / self.per_channel].prime.add(*sum, term);
        }
        self
    }

    /// For each channel, the total or, for occupancy, twice the totals by column and colour.
    pub fn totals(&self, active_side: usize) -> Vec<Vec<u32>> {
        let totals = |(sums, &Channel { prime, .. }): (&[u32], &Channel)| {
            let sums = if self.is_by_pattern { self.by_column(sums, active_side) } else { vec![sums[0].into()] };
            // Lifting makes up for the Montgomery product at each leaf.
            sums.into_iter().map(|sum| prime.lift(prime.reduce(sum))).collect()
        };
        self.sums.chunks(self.per_channel).zip(self.channels).map(totals).collect()
    }

    /// Where a pattern also stands for its colour swap, each of the two gets its sum once; else the pattern gets it twice.
    fn by_column(&self, sums: &[u32], active_side: usize) -> Vec<u64> {
        let [passive, active] = self.halves;
        let (passive_sums, active_sums) = sums.split_at(passive.patterns.len());
        let cut = if active_side == LEFT { active.columns } else { passive.columns };
        let mut totals = vec![[0; Point::COLOURS.len()]; passive.columns + active.columns];
        for (half, side, sums) in [(passive, 1 - active_side, passive_sums), (active, active_side, active_sums)] {
            for (place, sum) in sums.iter().enumerate() {
                let pattern = half.pattern(place % half.patterns.len(), place / half.patterns.len());
                for outward in 0..half.columns {
                    let column = if side == LEFT { cut - 1 - outward } else { cut + outward };
                    let letter = pattern.get(outward);
                    let twin = if half.colourings == 2 { letter.swapped() } else { letter };
                    for colour in [letter, twin].into_iter().filter_map(Letter::colour) {
                        totals[column][colour] += u64::from(*sum);
                    }
                }
            }
        }
        totals.into_flattened()
    }
}
