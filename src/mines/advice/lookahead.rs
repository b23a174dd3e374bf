//! Chooses a guess by an expectimax search of two moves.
//!
//! Every candidate that could be good gets a [first look](super::first_look). The best few form a *shortlist*, and get
//! a [second look](super::second_look).

use itertools::Itertools;

use super::evaluation::free_room;
use super::first_look::ScoredGuess;
use super::network::EMBEDDED;
use super::pseudo_fifty_fifty;
use super::second_look::{Prospect, SecondLook};
use crate::Result;
use crate::mines::budget::HighWaterMark;
use crate::mines::count::ModelCounter;
use crate::mines::view::{CellIndex, View};
use crate::runtime::Meter;

/// The work that each kind of look may take for all guesses together. It is well under a second.
const WORK_LIMIT: u64 = 200_000_000;
/// The same limit for finding the cells' 50/50 influence.
const INFLUENCE_WORK_LIMIT: u64 = WORK_LIMIT / 4;
/// The work of a first and of a second look, as a multiple of the work of counting the position.
const FIRST_LOOK_COST: u64 = 4;
const SECOND_LOOK_COST: u64 = 40;
/// A shortlist has at most this many guesses, whose scores are within the margin of the best.
pub(crate) const LONGEST_SHORTLIST: usize = 5;
const SHORTLIST_MARGIN: f64 = 0.035;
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

#[derive(Default)]
pub(crate) struct Lookahead {
    /// The 50/50 influence of each cell of the position at hand, if that was affordable.
    influences: Vec<f64>,
    second_look: SecondLook,
    charged: HighWaterMark,
}

impl Lookahead {
    /// The best of all candidates.
    pub(super) fn best_guess(
        &mut self,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<ScoredGuess> {
        let shortlist = self.shortlist(counter, view, meter)?;
        Ok(best_prospect(&self.prospects(&shortlist, counter, view, meter)?).unwrap_or(shortlist[0]))
    }

    /// The best of all candidates by their first looks alone.
    pub(super) fn quick_guess(
        &mut self,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<ScoredGuess> {
        let guesses = self.fresh_guesses(&[], counter, view, meter)?;
        Ok(best_first_looks(guesses, 0.0, counter, view, meter)?[0])
    }

    /// The candidates that deserve a second look, the best first.
    pub fn shortlist(
        &mut self,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<Vec<ScoredGuess>> {
        let guesses = self.fresh_guesses(&[], counter, view, meter)?;
        best_first_looks(guesses, SHORTLIST_MARGIN, counter, view, meter)
    }

    /// The second looks at `guesses`, of which the first is the best so far. There are none if there is no choice, or
    /// if they would take too long.
    pub fn prospects(
        &mut self,
        guesses: &[ScoredGuess],
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<Vec<Prospect>> {
        if guesses.len() < 2 || SECOND_LOOK_COST * counter.work * guesses.len() as u64 > WORK_LIMIT {
            return Ok(Vec::new());
        }
        let look = |&guess| self.second_look.at([guess, guesses[0]], &self.influences, counter, view, meter);
        guesses.iter().map(look).collect()
    }

    /// The scores of the `required` cells, in order, and then of the `more` candidates that look best at first.
    pub(super) fn scores(
        &mut self,
        required: &[CellIndex],
        more: usize,
        counter: &mut ModelCounter,
        view: &mut View,
        meter: &mut Meter,
    ) -> Result<Vec<(CellIndex, f64)>> {
        let mut guesses = self.fresh_guesses(required, counter, view, meter)?;
        let keep_best = |guesses: &mut Vec<ScoredGuess>, kept: usize| {
            sort_by_score(&mut guesses[required.len()..]);
            guesses.truncate(required.len() + kept);
        };
        keep_best(&mut guesses, FIRST_LOOKS_PER_RANK * more);
        if FIRST_LOOK_COST * counter.work * guesses.len() as u64 <= WORK_LIMIT {
            for guess in &mut guesses {
                *guess = guess.look(f64::MIN, counter, view, meter)?;
            }
        }
        keep_best(&mut guesses, more);

        // The network knows only guesses near the best. Its corrections are centred, so that they compare with none.
        let mut near = guesses.clone();
        sort_by_score(&mut near);
        near.truncate(
            near.partition_point(|guess| guess.progress.is_some() && guess.score >= near[0].score - SHORTLIST_MARGIN),
        );
        let prospects = self.prospects(&near, counter, view, meter)?;
        let corrections = prospects.iter().map(|prospect| prospect.correction(&EMBEDDED)).collect_vec();
        let mean = corrections.iter().sum::<f64>() / corrections.len() as f64;
        let correction = |cell: CellIndex| {
            prospects.iter().position(|prospect| prospect.guess.cell == cell).map_or(0.0, |at| corrections[at] - mean)
        };
        Ok(guesses.iter().map(|guess| (guess.cell, guess.score + correction(guess.cell))).collect())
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
        self.influences = Vec::new();
        if FIRST_LOOK_COST * counter.work < WORK_LIMIT / 2 {
            let work_limit = meter.spent() + INFLUENCE_WORK_LIMIT;
            self.influences = pseudo_fifty_fifty::influences(counter, view, work_limit, meter)?;
        }
        let influence_at = |cell: CellIndex| self.influences.get(cell).copied().unwrap_or(0.0);
        let others = candidates(counter, view).into_iter().filter(|cell| !required.contains(cell));
        let cells = required.iter().copied().chain(others);
        Ok(cells.map(|cell| ScoredGuess::new(counter, view, cell, influence_at(cell))).collect())
    }
}

/// The best of `cells`, by their first looks.
pub(super) fn best_of(
    cells: &[CellIndex],
    counter: &mut ModelCounter,
    view: &mut View,
    meter: &mut Meter,
) -> Result<CellIndex> {
    let guesses = cells.iter().map(|&cell| ScoredGuess::new(counter, view, cell, 0.0)).collect();
    Ok(best_first_looks(guesses, 0.0, counter, view, meter)?[0].cell)
}

/// The guess with the highest corrected score.
pub(crate) fn best_prospect(prospects: &[Prospect]) -> Option<ScoredGuess> {
    let scored =
        prospects.iter().map(|it| ScoredGuess { score: it.guess.score + it.correction(&EMBEDDED), ..it.guess });
    scored.min_by(|a, b| b.score.total_cmp(&a.score))
}

/// The best few of `guesses` that are within `margin` of the very best, which comes first. If the work allows no look,
/// it is the one with the highest bound.
fn best_first_looks(
    mut guesses: Vec<ScoredGuess>,
    margin: f64,
    counter: &mut ModelCounter,
    view: &mut View,
    meter: &mut Meter,
) -> Result<Vec<ScoredGuess>> {
    let (mut seen, mut floor, work_limit) = (Vec::new(), f64::MIN, meter.spent() + WORK_LIMIT);
    sort_by_score(&mut guesses);
    for guess in &guesses {
        if guess.score >= floor && meter.spent() + FIRST_LOOK_COST * counter.work <= work_limit {
            let scored = guess.look(floor, counter, view, meter)?;
            floor = floor.max(scored.score - margin);
            seen.push(scored);
        }
    }
    seen.retain(|guess| guess.score >= floor);
    sort_by_score(&mut seen);
    seen.dedup_by(|a, b| (a.score - b.score).abs() < EQUAL_SCORES);
    seen.truncate(LONGEST_SHORTLIST);
    Ok(if seen.is_empty() { vec![guesses[0]] } else { seen })
}

fn sort_by_score(guesses: &mut [ScoredGuess]) {
    guesses.sort_by(|a, b| b.score.total_cmp(&a.score));
}

/// Every cell beside a number, and the free cells that are likeliest to show something useful.
fn candidates(counter: &ModelCounter, view: &View) -> Vec<CellIndex> {
    // Bit `n` says that a cell away from the frontier with `n` neighbours was taken. Such cells are much alike.
    let mut rooms_taken = 0u16;
    let ranked = counter.free_cells(view).filter_map(|cell| {
        let room = view.room(cell);
        let free_room = free_room(counter, view, cell);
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
