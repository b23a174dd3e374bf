//! Chooses a guess by a depth-limited expectimax search, with iterative deepening over fewer and fewer candidates.
//!
//! A *look* at a guess probes each number that it could show, and takes from its safety the expected loss of the
//! positions that follow ([`Evaluation`]). This extends the "secondary safety" of Hill's solver. Each of the [`ROUNDS`]
//! looks one move deeper at the guesses that are left. A look stops as soon as its guess cannot catch up with the best.

use itertools::Itertools;

use super::evaluation::{Evaluation, uncertainty, zero_chance};
use super::pseudo_fifty_fifty;
use crate::Result;
use crate::mines::budget::HighWaterMark;
use crate::mines::count::{ModelCounter, Probe, ROUNDING_TOLERANCE};
use crate::mines::view::{CellIndex, View};
use crate::runtime::Meter;

/// No further guess is looked at after this much work, which takes well under a second.
const WORK_LIMIT: u64 = 200_000_000;
/// The same limit for finding the cells' 50/50 influence.
const INFLUENCE_WORK_LIMIT: u64 = WORK_LIMIT / 4;

/// The guesses that are left get one more look, one move deeper than the last.
struct Round {
    /// The work of one look, as a multiple of the work of counting the position.
    cost: u64,
    /// Guesses that score this much less than the best drop out.
    margin: f64,
    most_kept: usize,
}

const ROUNDS: [Round; 3] = [
    Round { cost: 4, margin: 0.015, most_kept: 4 },
    Round { cost: 40, margin: 0.006, most_kept: 3 },
    Round { cost: 300, margin: 0.0, most_kept: 1 },
];
/// At most this many free cells are candidates.
const FREE_CANDIDATES: usize = 10;
/// A ranking takes a first look at this many candidates for each that it lists.
const FIRST_LOOKS_PER_RANK: usize = 8;
/// The memory of a candidate in the lists that are sorted.
const BYTES_PER_CANDIDATE: usize = 4 * size_of::<ScoredGuess>();
/// A corner has this many neighbours.
const CORNER_ROOM: u8 = 3;
/// Guesses whose scores are this close are mostly mirror images, so only one of them is kept.
const EQUAL_SCORES: f64 = 1e-12;
/// With more safe cells than this, a position needs no deeper look.
const FEW_SAFE_CELLS: usize = 2;
/// This share of a cell's 50/50 influence is forgiven, since that risk would have to be taken anyway.
const INFLUENCE_WEIGHT: f64 = 0.6;
/// A deeper look blends a position's own estimated loss and the loss after its next move, with these weights.
const LOSS_NOW_WEIGHT: f64 = 0.42;
const LOSS_LATER_WEIGHT: f64 = 0.57;
/// A deeper look adds this loss for each unit by which a guess raises the [`uncertainty`].
const UNCERTAINTY_WEIGHT: f64 = 0.014;
/// Resolving more uncertainty than this earns nothing further.
const MOST_UNCERTAINTY_LOST: f64 = 3.0;
/// The cost of a guess that teaches nothing, when its risk may yet be avoided.
const DEAD_PENALTY: f64 = 0.02;

/// A guess, with what the looks have found out about it.
#[derive(Clone, Copy)]
pub(super) struct ScoredGuess {
    pub cell: CellIndex,
    safety: f64,
    /// Its 50/50 influence: see [`pseudo_fifty_fifty`].
    pub influence: f64,
    /// Its worth, where a safe move with nothing to fear after it is worth 1. Until it is looked at, an upper bound.
    score: f64,
    /// The chance that it is safe and uncovers a useful safe cell; `None` until it is looked at.
    pub progress: Option<f64>,
}

impl ScoredGuess {
    fn new(counter: &ModelCounter, view: &View, cell: CellIndex, influence: f64) -> Self {
        let safety = counter.odds_at(view, cell).safe;
        Self { cell, safety, influence, score: safety + INFLUENCE_WEIGHT * influence, progress: None }
    }
}

/// The buffers for the position one move further ahead.
#[derive(Default)]
struct Ply {
    counter: ModelCounter,
    view: View,
    view_memory: HighWaterMark,
}

#[derive(Default)]
pub(super) struct Lookahead {
    plies: [Ply; ROUNDS.len() - 1],
    charged: HighWaterMark,
}

impl Lookahead {
    /// The best of all candidates.
    pub fn best_guess(
        &mut self,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<ScoredGuess> {
        let guesses = self.fresh_guesses(&[], counter, view, meter)?;
        self.choose(guesses, counter, view, meter)
    }

    /// The scores of the `required` cells, in order, and then of the `more` candidates that look best at first. All are
    /// looked at equally deep, as deep as the work allows.
    pub fn scores(
        &mut self,
        required: &[CellIndex],
        more: usize,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<Vec<(CellIndex, f64)>> {
        let mut guesses = self.fresh_guesses(required, counter, view, meter)?;
        let keep_best = |guesses: &mut Vec<ScoredGuess>, kept: usize| {
            guesses[required.len()..].sort_by(|a, b| b.score.total_cmp(&a.score));
            guesses.truncate(required.len() + kept);
        };
        keep_best(&mut guesses, FIRST_LOOKS_PER_RANK * more);
        for (depth, round) in ROUNDS.iter().enumerate() {
            if round.cost * counter.work * guesses.len() as u64 <= WORK_LIMIT {
                for guess in &mut guesses {
                    let fresh = ScoredGuess::new(counter, view, guess.cell, guess.influence);
                    *guess = look(fresh, f64::MIN, counter, view, &mut self.plies[..depth], meter)?;
                }
            }
            keep_best(&mut guesses, more);
        }
        Ok(guesses.iter().map(|guess| (guess.cell, guess.score)).collect())
    }

    /// The `required` cells and then the other candidates, before any look.
    fn fresh_guesses(
        &mut self,
        required: &[CellIndex],
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<Vec<ScoredGuess>> {
        // This covers the influences and the lists of candidates.
        let bytes = size_of::<f64>() * view.marks.len() + BYTES_PER_CANDIDATE * counter.frontier.all_cells().len();
        self.charged.raise_to(bytes, meter)?;
        let affordable = ROUNDS[0].cost * counter.work < WORK_LIMIT / 2;
        let influence = if affordable {
            pseudo_fifty_fifty::influences(counter, view, meter.spent() + INFLUENCE_WORK_LIMIT, meter)?
        } else {
            Vec::new()
        };
        let influence_at = |cell: CellIndex| influence.get(cell).copied().unwrap_or(0.0);
        let others = candidates(counter, view).into_iter().filter(|cell| !required.contains(cell));
        let cells = required.iter().copied().chain(others);
        Ok(cells.map(|cell| ScoredGuess::new(counter, view, cell, influence_at(cell))).collect())
    }

    /// The best of `cells`.
    pub fn best_of(
        &mut self,
        cells: &[CellIndex],
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<CellIndex> {
        let guesses = cells.iter().map(|&cell| ScoredGuess::new(counter, view, cell, 0.0)).collect();
        Ok(self.choose(guesses, counter, view, meter)?.cell)
    }

    /// The best of `guesses`, after as many rounds as the work allows.
    fn choose(
        &mut self,
        mut guesses: Vec<ScoredGuess>,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<ScoredGuess> {
        let by_score = |a: &ScoredGuess, b: &ScoredGuess| b.score.total_cmp(&a.score);
        let work_limit = meter.spent() + WORK_LIMIT;
        guesses.sort_by(by_score);
        for (depth, round) in ROUNDS.iter().enumerate() {
            let (mut seen, mut floor) = (Vec::new(), f64::MIN);
            for guess in &guesses {
                let fresh = ScoredGuess::new(counter, view, guess.cell, guess.influence);
                if fresh.score >= floor && meter.spent() + round.cost * counter.work <= work_limit {
                    let scored = look(fresh, floor, counter, view, &mut self.plies[..depth], meter)?;
                    floor = floor.max(scored.score - round.margin);
                    seen.push(scored);
                }
            }
            seen.retain(|guess| guess.score >= floor);
            seen.sort_by(by_score);
            seen.dedup_by(|a, b| (a.score - b.score).abs() < EQUAL_SCORES);
            seen.truncate(round.most_kept);
            if seen.len() < 2 {
                return Ok(*seen.first().unwrap_or(&guesses[0]));
            }
            guesses = seen;
        }
        Ok(guesses[0])
    }
}

/// Takes from the score of `guess` the loss after each number that it could show, looking one move further for each
/// of `plies`. Stops once the score is below `floor`.
fn look(
    mut guess: ScoredGuess,
    floor: f64,
    counter: &mut ModelCounter,
    view: &mut View,
    plies: &mut [Ply],
    meter: &mut Meter,
) -> Result<ScoredGuess> {
    let before = if plies.is_empty() { 0.0 } else { uncertainty(counter) };
    let mut progress = 0.0;
    counter.probe(view, guess.cell, meter, |probe, meter| {
        while guess.score >= floor
            && let Some((number, chance)) = probe.next(meter)?
        {
            let next = Evaluation::of(probe.counter, probe.view);
            let mut loss = next.loss();
            if !plies.is_empty() {
                loss = deeper_loss(probe, (guess.cell, number), &next, plies, meter)?;
                loss += UNCERTAINTY_WEIGHT * (uncertainty(probe.counter) - before).max(-MOST_UNCERTAINTY_LOST);
            }
            let is_dead = chance > guess.safety * (1.0 - ROUNDING_TOLERANCE);
            guess.score -= chance * (loss + if is_dead { DEAD_PENALTY } else { 0.0 });
            progress += if next.safe_cells > 0 { chance } else { 0.0 };
        }
        Ok(())
    })?;
    Ok(ScoredGuess { progress: Some(progress), ..guess })
}

/// The loss of the position in which `cell` shows `number`. It blends the evaluation `next` of that position with a
/// look at its likeliest moves.
fn deeper_loss(
    probe: &Probe,
    (cell, number): (CellIndex, u8),
    next: &Evaluation,
    plies: &mut [Ply],
    meter: &mut Meter,
) -> Result<f64> {
    let (mut now, mut later) = (next.loss(), next.loss());
    if let (Some(first), [Ply { counter, view, view_memory }, deeper @ ..]) = (next.moves[0], plies)
        && next.safe_cells <= FEW_SAFE_CELLS
    {
        if next.safe_cells == 0 {
            now *= 1.0 - zero_chance(probe.counter, probe.view, first);
        }
        view_memory.raise_to(2 * probe.view.bytes(), meter)?;
        view.clone_from(probe.view);
        view.marks[cell] = number;
        view.active.push(cell);
        counter.count(view, meter)?.expect("a number that the cell can show");
        let mut best = 0.0;
        for cell in next.moves.into_iter().flatten() {
            let guess = ScoredGuess::new(counter, view, cell, 0.0);
            if guess.score > best {
                best = look(guess, best, counter, view, deeper, meter)?.score.max(best);
            }
        }
        later = 1.0 - best;
    }
    Ok(LOSS_NOW_WEIGHT * now + LOSS_LATER_WEIGHT * later)
}

/// Every cell beside a number, and the free cells that are likeliest to show something useful.
fn candidates(counter: &ModelCounter, view: &View) -> Vec<CellIndex> {
    // Bit `n` says that a cell away from the frontier with `n` neighbours was taken. Such cells are much alike.
    let mut rooms_taken = 0u16;
    let ranked = counter.free_cells(view).filter_map(|cell| {
        let room = view.room(cell);
        let free_room = view.unknown_around(cell).filter(|&near| counter.frontier.is_free(near)).count() as u8;
        if free_room == room && room > CORNER_ROOM {
            if rooms_taken >> room & 1 == 1 {
                return None;
            }
            rooms_taken |= 1 << room;
        }
        // A walled-in cell shows nothing. Otherwise, the fewer neighbours, the more its number tells.
        Some((room == 0, free_room, room, cell))
    });
    let free = ranked.k_smallest(FREE_CANDIDATES).map(|(.., cell)| cell);
    counter.frontier.all_cells().iter().copied().chain(free).collect()
}
