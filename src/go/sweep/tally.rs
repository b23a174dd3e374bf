//! Adding up what a gluing finds for each pattern.

use super::array::Channel;
use super::half::Half;
use super::letter::Letter;
use super::modular::Prime;
use super::piece::Piece;
use super::route::{Border, LEFT, Question};

/// Empty, black and white.
pub(super) const COLOURS: usize = 3;

/// One thread's sums for each channel: one in all or, for occupancy, one for each pattern of each half.
pub(super) struct Tally {
    sums: Vec<u32>,
    per_channel: usize,
    /// The numbers of passive and of active patterns, if the sums are by pattern.
    patterns: Option<[usize; 2]>,
}

impl Tally {
    /// `halves` are the passive and the active one.
    pub fn new(question: Question, halves: [&Half; 2], channels: usize) -> Self {
        let patterns = (question == Question::Occupancy).then(|| halves.map(|half| half.patterns.len()));
        let per_channel = patterns.map_or(1, |[passive, active]| passive + active * halves[1].colourings);
        Self { sums: vec![0; channels * per_channel], per_channel, patterns }
    }

    /// Adds the `totals` of the lanes of `pieces`.
    pub fn add(&mut self, channel: usize, prime: Prime, pieces: &[Piece], mut totals: &[u32]) {
        let (sums, mut overall) = (&mut self.sums[channel * self.per_channel..][..self.per_channel], 0);
        for piece in pieces {
            let lanes = totals.split_off(..piece.passive_patterns.len()).expect("a total for each lane");
            let weighted = lanes.iter().map(|total| u64::from(piece.weight) * u64::from(*total));
            let Some([passive, active]) = self.patterns else {
                overall += weighted.sum::<u64>();
                continue;
            };
            for (pattern, total) in piece.passive_patterns.clone().zip(weighted.map(|total| prime.reduce(total))) {
                for place in [pattern, passive + piece.colouring * active + piece.active_pattern] {
                    sums[place] = prime.add(sums[place], total);
                }
            }
        }
        sums[0] = prime.reduce(overall + u64::from(sums[0]));
    }

    /// For each channel, the total or, for occupancy, twice the totals by column and colour.
    pub fn totals<'a>(
        tallies: impl Iterator<Item = &'a Self> + Clone,
        border: Border,
        halves: [&Half; 2],
        channels: &[Channel],
    ) -> Vec<Vec<u32>> {
        let Some(first) = tallies.clone().next() else { return Vec::new() };
        let totals = |(index, &Channel { prime, .. }): (usize, &Channel)| {
            let sum = |place| {
                tallies.clone().fold(0, |sum, tally| prime.add(sum, tally.sums[index * first.per_channel + place]))
            };
            // Lifting makes up for the Montgomery product at each leaf.
            let sums = (0..first.per_channel).map(|place| prime.lift(sum(place)));
            if first.patterns.is_some() { by_column(sums, border, halves, prime) } else { sums.collect() }
        };
        channels.iter().enumerate().map(totals).collect()
    }
}

/// Where a pattern also stands for its colour swap, each of the two gets its sum once; else the pattern gets it twice.
fn by_column(mut sums: impl Iterator<Item = u32>, border: Border, halves: [&Half; 2], prime: Prime) -> Vec<u32> {
    let [passive, active] = halves;
    let cut = if border.active == LEFT { active.columns } else { passive.columns };
    let mut totals = vec![0u64; (passive.columns + active.columns) * COLOURS];
    for (half, side, colourings) in [(passive, 1 - border.active, 1), (active, border.active, active.colourings)] {
        for (place, sum) in (0..colourings * half.patterns.len()).zip(&mut sums) {
            let pattern = half.pattern(place % half.patterns.len(), place / half.patterns.len());
            for outward in 0..half.columns {
                let column = if side == LEFT { cut - 1 - outward } else { cut + outward };
                let letter = pattern.get(outward);
                let twin = if half.colourings == 2 { letter.swapped() } else { letter };
                for letter in [letter, twin].into_iter().filter(|letter| *letter != Letter::Off) {
                    let colour = usize::from(letter.is_stone()) + usize::from(letter.is_white());
                    totals[column * COLOURS + colour] += u64::from(sum);
                }
            }
        }
    }
    totals.into_iter().map(|total| prime.reduce(total)).collect()
}
