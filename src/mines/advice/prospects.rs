//! A quick estimate of how much a position is about to cost the player.
//!
//! The weights here and in the look-ahead come from expert games: at each guess two candidates were
//! played out on the same layout, and the difference in wins was fitted to the difference in these terms.

use crate::mines::count::{Census, FREE, ROUNDING};
use crate::mines::field::{Field, Spot};

/// The weights of the three safest guesses in the risk of the next one. A lone good guess is soon used up.
const GUESS_WEIGHTS: [f64; 3] = [0.6, 0.2, 0.2];
/// Even a safe cell that shows no zero often leads on. This is the chance that it does not.
const LEADS_NOWHERE: f64 = 0.7;
/// No sensible guess is riskier.
const WORST_RISK: f64 = 0.5;

/// The moves on offer in a position. Only living cells count.
pub(super) struct Prospects {
    pub safe_cells: usize,
    /// The chance that the safe cells lead to no more, so that the player has to guess.
    stuck: f64,
    /// The risks of the three safest guesses; 1 where there is none.
    risks: [f64; 3],
    /// The likeliest next moves: the most promising safe cell, or else the two safest guesses beside numbers.
    pub moves: [Option<Spot>; 2],
}

impl Prospects {
    pub fn of(census: &Census, field: &Field) -> Self {
        let mut prospects = Self { safe_cells: 0, stuck: 1.0, risks: [1.0; 3], moves: [None; 2] };
        match census.odds[FREE].mine {
            _ if census.free == 0 => {}
            0.0 => (prospects.safe_cells, prospects.stuck) = (census.free, LEADS_NOWHERE.powi(census.free as i32)),
            risk => prospects.risks = [risk; 3],
        }
        let mut best_safe: Option<(f64, Spot)> = None;
        for group in census.groups_in_use() {
            let risk = census.odds[group].mine;
            if risk >= prospects.risks[2] {
                continue;
            }
            for &spot in census.frontier.group(group).iter().filter(|&&spot| !looks_dead(census, field, spot, risk)) {
                if risk > 0.0 {
                    prospects.add_guess(spot, risk);
                    continue;
                }
                let zero = zero_chance(census, field, spot);
                prospects.safe_cells += 1;
                prospects.stuck *= LEADS_NOWHERE * (1.0 - zero);
                best_safe = best_safe.filter(|best| best.0 >= zero).or(Some((zero, spot)));
            }
        }
        if prospects.safe_cells > 0 {
            prospects.moves = [best_safe.map(|best| best.1), None];
        }
        prospects
    }

    fn add_guess(&mut self, spot: Spot, risk: f64) {
        let [first, second, third] = self.risks;
        if risk < first {
            (self.risks, self.moves) = ([risk, first, second], [Some(spot), self.moves[0]]);
        } else if risk < second {
            (self.risks, self.moves[1]) = ([first, risk, second], Some(spot));
        } else {
            self.risks[2] = third.min(risk);
        }
    }

    /// The chance of losing before the position opens up.
    pub fn loss(&self) -> f64 {
        // Where there are fewer than three guesses, the last one stands in for the rest.
        let mut last = 0.0;
        let weighted = self.risks.iter().zip(GUESS_WEIGHTS).map(|(&risk, weight)| {
            last = if risk < 1.0 { risk.min(WORST_RISK) } else { last };
            weight * last
        });
        self.stuck * weighted.sum::<f64>()
    }
}

/// Roughly the chance that a cell has no mine beside it but the certain ones.
pub(super) fn zero_chance(census: &Census, field: &Field, spot: Spot) -> f64 {
    let safeties = field.unknown_around(spot).map(|near| census.odds[census.frontier.group_of(near)].safe);
    safeties.filter(|&safety| safety > 0.0).product()
}

/// How undecided the board is: the sum of the variances of its cells.
pub(super) fn uncertainty(census: &Census) -> f64 {
    let variance = |group: usize, cells: usize| cells as f64 * census.odds[group].mine * census.odds[group].safe;
    variance(FREE, census.free)
        + census.groups_in_use().map(|group| variance(group, census.frontier.group(group).len())).sum::<f64>()
}

/// A quick test for a cell that can show only one number: the mines expected around it come to a whole number.
fn looks_dead(census: &Census, field: &Field, spot: Spot, risk: f64) -> bool {
    let is_whole = |mines: f64| (mines - f64::from((mines + 0.5) as u8)).abs() < ROUNDING;
    let around: f64 = field.unknown_around(spot).map(|near| census.odds[census.frontier.group_of(near)].mine).sum();
    is_whole(around) || is_whole(around + risk)
}
