//! The static evaluation of a position: a quick estimate of the chance of losing before it opens up.
//!
//! Its weights are round numbers, and the [network](super::network) learns their errors.

use crate::mines::count::{FREE, ModelCounter, ROUNDING_TOLERANCE};
use crate::mines::view::{CellIndex, View};

/// The risk of the next guess is this blend of the three lowest risks, since a lone good guess is soon used up.
const GUESS_WEIGHTS: [f64; 3] = [0.6, 0.2, 0.2];
/// The chance that a safe cell that shows no zero leads to no further safe cell.
const LEADS_NOWHERE: f64 = 0.7;
/// No sensible guess is riskier.
const WORST_RISK: f64 = 0.5;

/// The moves on offer in a position. Only living cells count.
pub(super) struct Evaluation {
    pub safe_cells: usize,
    /// The chance that the safe cells lead to no more, so that the player has to guess.
    pub stuck: f64,
    /// The risks of the three safest guesses; 1 where there is none.
    pub risks: [f64; 3],
    /// The likeliest next moves: the most promising safe cell, or else the two safest guesses beside numbers.
    pub moves: [Option<CellIndex>; 2],
}

impl Evaluation {
    pub fn of(counter: &ModelCounter, view: &View) -> Self {
        let mut evaluation = Self { safe_cells: 0, stuck: 1.0, risks: [1.0; 3], moves: [None; 2] };
        match counter.odds[FREE].mine {
            _ if counter.free == 0 => {}
            0.0 => (evaluation.safe_cells, evaluation.stuck) = (counter.free, LEADS_NOWHERE.powi(counter.free as i32)),
            risk => evaluation.risks = [risk; 3],
        }
        let mut best_safe: Option<(f64, CellIndex)> = None;
        for box_id in counter.boxes_in_use() {
            let risk = counter.odds[box_id].mine;
            if risk >= evaluation.risks[2] {
                continue;
            }
            for &cell in
                counter.frontier.box_cells(box_id).iter().filter(|&&cell| !looks_dead(counter, view, cell, risk))
            {
                if risk > 0.0 {
                    evaluation.add_guess(cell, risk);
                    continue;
                }
                let zero = zero_chance(counter, view, cell);
                evaluation.safe_cells += 1;
                evaluation.stuck *= LEADS_NOWHERE * (1.0 - zero);
                best_safe = best_safe.filter(|best| best.0 >= zero).or(Some((zero, cell)));
            }
        }
        if evaluation.safe_cells > 0 {
            evaluation.moves = [best_safe.map(|best| best.1), None];
        }
        evaluation
    }

    fn add_guess(&mut self, cell: CellIndex, risk: f64) {
        let [first, second, third] = self.risks;
        if risk < first {
            (self.risks, self.moves) = ([risk, first, second], [Some(cell), self.moves[0]]);
        } else if risk < second {
            (self.risks, self.moves[1]) = ([first, risk, second], Some(cell));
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
pub(super) fn zero_chance(counter: &ModelCounter, view: &View, cell: CellIndex) -> f64 {
    let safeties = view.unknown_around(cell).map(|near| counter.odds[counter.frontier.box_of(near)].safe);
    safeties.filter(|&safety| safety > 0.0).product()
}

/// How many free cells are beside `cell`.
pub(super) fn free_room(counter: &ModelCounter, view: &View, cell: CellIndex) -> u8 {
    view.unknown_around(cell).filter(|&near| counter.frontier.is_free(near)).count() as u8
}

/// The sum of the [`free_room`] of the living safe cells beside numbers.
pub(super) fn safe_free_room(counter: &ModelCounter, view: &View) -> f64 {
    let safe_boxes = counter.boxes_in_use().filter(|&box_id| counter.odds[box_id].mine == 0.0);
    let cells = safe_boxes.flat_map(|box_id| counter.frontier.box_cells(box_id));
    let living = cells.filter(|&&cell| !looks_dead(counter, view, cell, 0.0));
    living.map(|&cell| usize::from(free_room(counter, view, cell))).sum::<usize>() as f64
}

/// A quick test for a cell that can show only one number: the mines expected around it come to a whole number.
fn looks_dead(counter: &ModelCounter, view: &View, cell: CellIndex, risk: f64) -> bool {
    let is_whole = |mines: f64| (mines - f64::from((mines + 0.5) as u8)).abs() < ROUNDING_TOLERANCE;
    let around: f64 = view.unknown_around(cell).map(|near| counter.odds[counter.frontier.box_of(near)].mine).sum();
    is_whole(around) || is_whole(around + risk)
}
