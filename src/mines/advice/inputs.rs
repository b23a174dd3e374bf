//! The inputs of the [network](super::network): what is known of a guess, and of each number that it could show.
//!
//! Most inputs are between -1 and 1. Sizes are capped at those of an expert game, so a larger board looks like a known
//! one. Any change here needs a new network.

use super::evaluation::{Evaluation, free_room, safe_free_room, zero_chance};
use super::first_look::ScoredGuess;
use crate::mines::count::{FREE, ModelCounter};
use crate::mines::view::{CellIndex, OFF_BOARD, UNKNOWN, View};

pub(crate) const GUESS_INPUTS: usize = 40;
pub(crate) const OUTCOME_INPUTS: usize = 36;
pub(crate) type GuessInputs = [i16; GUESS_INPUTS];
/// The first is the outcome's chance.
pub(crate) type OutcomeInputs = [i16; OUTCOME_INPUTS];
/// An input is a whole number of these, so that millions of positions fit in memory for training.
pub(crate) const INPUT_UNIT: f32 = 1.0 / 8192.0;

const EXPERT_CELLS: usize = 480;
/// A pocket is followed up to this many cells.
const LARGEST_POCKET: usize = 48;
/// A guess with less than this risk is a good one.
const LOW_RISK: f64 = 0.15;

pub(crate) fn rounded<const N: usize>(inputs: [f64; N]) -> [i16; N] {
    inputs.map(|input| (input / f64::from(INPUT_UNIT) + 0.5f64.copysign(input)) as i16)
}

/// Rises from 0 towards 1, and is a half at `half`.
fn saturated(value: f64, half: f64) -> f64 {
    value / (value.abs() + half)
}

fn flag(is_set: bool) -> f64 {
    u8::from(is_set).into()
}

/// Sums over the unknown cells of a position.
#[derive(Clone, Copy, Default)]
struct Totals {
    frontier: f64,
    safe: f64,
    mines: f64,
    /// The cells that are mines in exactly half of the layouts, and in about half.
    even: f64,
    nearly_even: f64,
    /// How far the risks of the uncertain cells beside numbers are below [`LOW_RISK`].
    low_risks: f64,
    /// The variances of the cells.
    uncertainty: f64,
    free_risk: f64,
}

impl Totals {
    fn of(counter: &ModelCounter) -> Self {
        let free = counter.odds[FREE];
        let uncertainty = counter.free as f64 * free.mine * free.safe;
        let mut totals = Self { uncertainty, free_risk: free.mine, ..Self::default() };
        for box_id in counter.boxes_in_use() {
            let (odds, cells) = (counter.odds[box_id], counter.frontier.box_cells(box_id).len() as f64);
            totals.frontier += cells;
            totals.safe += cells * flag(odds.mine == 0.0);
            totals.mines += cells * flag(odds.safe == 0.0);
            totals.even += cells * flag((odds.mine - 0.5).abs() < 1e-6);
            totals.nearly_even += cells * flag((odds.mine - 0.5).abs() < 0.101);
            totals.low_risks += cells * flag(odds.mine > 0.0) * (LOW_RISK - odds.mine).max(0.0);
            totals.uncertainty += cells * odds.mine * odds.safe;
        }
        totals
    }
}

/// A guess, and what its outcomes are compared with.
pub(super) struct Surroundings {
    cell: CellIndex,
    safety: f64,
    before: Totals,
    /// Its *pocket*: the guess, and then the nearest of the unknown cells that are connected with it.
    pocket: Vec<CellIndex>,
    pocket_uncertainty: f64,
}

impl Surroundings {
    pub fn new(guess: &ScoredGuess, counter: &ModelCounter, view: &View) -> Self {
        let mut pocket = vec![guess.cell];
        let mut next = 0;
        while let Some(&cell) = pocket.get(next) {
            next += 1;
            for near in view.unknown_around(cell) {
                if pocket.len() < LARGEST_POCKET && !pocket.contains(&near) {
                    pocket.push(near);
                }
            }
        }
        let pocket_uncertainty = uncertainty(counter, view, &pocket);
        Self { cell: guess.cell, safety: guess.safety, before: Totals::of(counter), pocket, pocket_uncertainty }
    }

    /// The inputs that all outcomes of `guess` share. `best` has the highest score of the first looks.
    pub fn guess_inputs(
        &self,
        guess: &ScoredGuess,
        best: &ScoredGuess,
        influences: &[f64],
        counter: &ModelCounter,
        view: &View,
    ) -> GuessInputs {
        let cell = guess.cell;
        let (x, y) = view.coordinates(cell);
        let (from_side, from_top) = (x.min(view.width - 1 - x), y.min(view.height - 1 - y));
        let (nearest_edge, corner) = (from_side.min(from_top), from_side.max(from_top));
        let corners = [(0, 0), (view.width - 1, 0), (0, view.height - 1), (view.width - 1, view.height - 1)];
        let is_free = |cell: CellIndex| view.marks[cell] == UNKNOWN && counter.frontier.is_free(cell);
        let free_corners = corners.into_iter().filter(|&corner| is_free(view.index(corner))).count();
        let within = |reach: usize| {
            let columns = x.saturating_sub(reach)..view.width.min(x + reach + 1);
            let rows = y.saturating_sub(reach)..view.height.min(y + reach + 1);
            rows.flat_map(move |y| columns.clone().map(move |x| view.index((x, y))))
        };
        let influence = |cell: CellIndex| influences.get(cell).copied().unwrap_or(0.0);
        let risks = || view.unknown_around(cell).map(|near| counter.odds_at(view, near).mine);
        let share_of_expert = |cells: usize| (cells.min(EXPERT_CELLS) as f64 / EXPERT_CELLS as f64).sqrt();
        let pocket_free = self.pocket.iter().filter(|&&cell| is_free(cell)).count();
        let risk = 1.0 - guess.safety;
        rounded([
            guess.influence * 4.0,
            (guess.influence / risk).min(2.0),
            view.unknown_around(cell).map(influence).sum::<f64>(),
            within(2).map(influence).sum::<f64>() / 2.0,
            risk * 4.0,
            (best.safety - guess.safety) * 10.0,
            (1.0 - best.score) * 3.0,
            (best.score - guess.score) * 20.0,
            guess.progress.unwrap_or(0.0),
            counter.mines as f64 / view.unknown as f64 * 3.0,
            share_of_expert(view.unknown),
            share_of_expert(counter.free),
            saturated(view.unknown as f64, 30.0),
            saturated(counter.free as f64, 8.0),
            saturated(self.before.frontier, 30.0),
            saturated(self.before.low_risks, 0.3),
            free_corners as f64 / 3.0,
            flag(is_free(cell)),
            f64::from(view.room(cell)) / 8.0,
            f64::from(free_room(counter, view, cell)) / 5.0,
            f64::from(view.numbers_near[cell].count_ones()) / 4.0,
            f64::from(view.mines_near[cell]) / 3.0,
            flag(nearest_edge == 0),
            flag(nearest_edge == 1),
            flag(nearest_edge == 2),
            flag(corner == 0),
            flag(corner == 1),
            saturated(corner as f64, 4.0),
            zero_chance(counter, view, cell),
            risks().map(|risk| risk * (1.0 - risk)).sum::<f64>(),
            risks().fold(0.0, f64::max),
            risks().fold(0.5, f64::min) * 2.0,
            self.pocket.len() as f64 / LARGEST_POCKET as f64,
            saturated(self.pocket.len() as f64, 6.0),
            self.pocket.len() as f64 / view.unknown.min(LARGEST_POCKET) as f64,
            saturated(pocket_free as f64, 4.0),
            within(2).filter(|&cell| view.marks[cell] == UNKNOWN).count() as f64 / 25.0,
            within(2).filter(|&cell| is_free(cell)).count() as f64 / 25.0,
            within(3).filter(|&cell| is_free(cell)).count() as f64 / 49.0,
            within(3).filter(|&cell| view.marks[cell] < UNKNOWN).count() as f64 / 25.0,
        ])
    }

    /// The inputs for a mine under the guess.
    pub fn mine_inputs(&self) -> OutcomeInputs {
        let mut inputs = [0.0; OUTCOME_INPUTS];
        inputs[..2].copy_from_slice(&[1.0 - self.safety, 1.0]);
        rounded(inputs)
    }

    /// The inputs for a `number` that has this `chance`, and to which a probe has moved `counter`. `reply` is the
    /// best move that a look has found after it.
    pub fn number_inputs(
        &self,
        (number, chance): (u8, f64),
        next: &Evaluation,
        reply: Option<ScoredGuess>,
        counter: &ModelCounter,
        view: &View,
    ) -> OutcomeInputs {
        let (before, after) = (&self.before, Totals::of(counter));
        let need = number - view.mines_near[self.cell];
        let uncertainty_left = uncertainty(counter, view, &self.pocket[1..]);
        let of_reply = |measure: &dyn Fn(ScoredGuess) -> f64| reply.map_or(0.0, measure);
        let is_on_edge = |cell: CellIndex| view.around(cell).iter().any(|&near| view.marks[near] == OFF_BOARD);
        rounded([
            chance,
            0.0,
            next.loss() * 5.0,
            flag(chance > self.safety * 0.999),
            flag(need == 0),
            flag(need == view.room(self.cell)),
            next.stuck,
            flag(next.safe_cells == 0),
            flag(next.safe_cells == 1),
            flag(next.safe_cells == 2),
            saturated(next.safe_cells as f64, 5.0),
            saturated(after.safe - next.safe_cells as f64, 3.0),
            saturated(safe_free_room(counter, view), 6.0),
            saturated(after.mines, 3.0),
            next.risks[0].min(0.5) * 4.0,
            next.risks[1].min(0.5) * 4.0,
            next.risks[2].min(0.5) * 4.0,
            next.stuck * next.risks[0].min(0.5) * 5.0,
            saturated(after.free_risk - before.free_risk, 0.03),
            saturated(after.uncertainty - before.uncertainty, 1.0),
            (after.uncertainty - before.uncertainty) / 4.0,
            saturated(after.even - before.even, 4.0),
            saturated(after.nearly_even - before.nearly_even, 4.0),
            saturated(after.low_risks - before.low_risks, 0.3),
            saturated(after.frontier - before.frontier, 4.0),
            saturated(uncertainty_left, 1.0),
            uncertainty_left / self.pocket_uncertainty,
            (uncertainty_left - self.pocket_uncertainty) / 2.0,
            flag(reply.is_some()),
            of_reply(&|reply| (1.0 - reply.score) * 5.0),
            of_reply(&|reply| reply.progress.unwrap_or(0.0)),
            of_reply(&|reply| counter.odds_at(view, reply.cell).mine * 5.0),
            of_reply(&|reply| zero_chance(counter, view, reply.cell)),
            of_reply(&|reply| f64::from(free_room(counter, view, reply.cell)) / 5.0),
            of_reply(&|reply| flag(is_on_edge(reply.cell))),
            of_reply(&|reply| flag(self.pocket.contains(&reply.cell))),
        ])
    }
}

/// The sum of the variances of `cells`.
fn uncertainty(counter: &ModelCounter, view: &View, cells: &[CellIndex]) -> f64 {
    cells.iter().map(|&cell| counter.odds_at(view, cell)).map(|odds| odds.mine * odds.safe).sum()
}
