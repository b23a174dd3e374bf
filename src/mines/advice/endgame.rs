//! Searches all play over a list of layouts.
//!
//! A click splits the layouts that survive it by the number shown, and a set of layouts is worth the most of them
//! that one strategy wins. A click wins at most the layouts in which it is safe, which bounds the search.

use std::ops::Range;

use rand::RngExt;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::mines::field::{Field, Spot, bits};
use crate::mines::game::dealer;
use crate::mines::meter::Meter;

/// Up to this many layouts are searched as one, without first splitting off what can be played alone.
pub(super) const FEW_LAYOUTS: f64 = 200.0;
const MOST_LAYOUTS: f64 = 8000.0;
/// The work allowed for up to [`FULLY_FUNDED_LAYOUTS`]. Beyond that a search seldom changes the move, so it gets less.
const MOST_WORK: f64 = 3e8;
const FULLY_FUNDED_LAYOUTS: f64 = 800.0;
const LANES: usize = 16;
const MINE: u8 = u8::MAX;

pub(super) fn is_in_reach(cells: usize, layouts: f64) -> bool {
    cells <= u64::BITS as usize && layouts <= MOST_LAYOUTS
}

/// How many of the layouts best play wins.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub wins: usize,
    pub layouts: usize,
}

/// What is known of a set of layouts: it wins exactly `wins`, or at most that.
#[derive(Clone, Copy)]
struct Known {
    wins: u32,
    exact: bool,
}

/// What the cells show over a set of layouts.
struct Survey {
    /// The cells that can show more than one number.
    living: u64,
    /// For each cell, the layouts in which it is a mine.
    mines: [u16; 64],
}

#[derive(Default)]
pub(super) struct Search {
    /// For each layout, what each cell shows, in `chunks` pieces.
    shown: Vec<[u8; LANES]>,
    chunks: usize,
    masks: Vec<u64>,
    /// A set of layouts is known by the sum of their tags, which are random.
    tags: Vec<u128>,
    /// The sets on the current line of play, end to end.
    sets: Vec<u16>,
    known: FxHashMap<u128, Known>,
    work_left: isize,
}

impl Search {
    /// The best of `cells` to open, given all `layouts` as masks over them; `None` if the search is too long.
    pub fn best_move(
        &mut self,
        field: &Field,
        cells: &[Spot],
        layouts: &[u64],
        meter: &mut Meter,
    ) -> Result<Option<(Spot, Verdict)>> {
        self.load(field, cells, layouts);
        self.known.clear();
        let work = (MOST_WORK * (FULLY_FUNDED_LAYOUTS / layouts.len() as f64).powi(2).min(1.0)) as isize;
        self.work_left = work;
        let survey = self.survey(0..layouts.len());
        let (wins, cell) = self.best_guess(0..layouts.len(), &survey, 0);
        meter.spend((work - self.work_left) as usize)?;
        // Where every cell is dead, one layout is won whatever is clicked.
        let cell = cell.or((0..cells.len()).min_by_key(|&cell| survey.mines[cell])).unwrap_or(0);
        Ok((self.work_left >= 0)
            .then_some((cells[cell], Verdict { wins: wins.max(1) as usize, layouts: layouts.len() })))
    }

    fn load(&mut self, field: &Field, cells: &[Spot], layouts: &[u64]) {
        self.chunks = cells.len().div_ceil(LANES);
        // What a mine on each cell adds to the numbers of the others.
        let mut adds = [[0u8; 64]; 64];
        for (adds, &cell) in adds.iter_mut().zip(cells) {
            let around = field.around(cell);
            adds.iter_mut().zip(cells).for_each(|(add, other)| *add = around.contains(other).into());
        }
        self.shown.clear();
        for &layout in layouts {
            let mut shown = [0u8; 64];
            bits(layout).for_each(|mine| shown = std::array::from_fn(|cell| shown[cell] + adds[mine][cell]));
            bits(layout).for_each(|mine| shown[mine] = MINE);
            self.shown.extend_from_slice(&shown.as_chunks().0[..self.chunks]);
        }
        self.masks.clear();
        self.masks.extend_from_slice(layouts);
        self.sets.clear();
        self.sets.extend(0..layouts.len() as u16);
        let mut random = dealer(0, self.tags.len() as u64);
        self.tags.resize_with(layouts.len().max(self.tags.len()), || random.random());
    }

    fn survey(&mut self, set: Range<usize>) -> Survey {
        self.work_left -= (self.chunks * (20 + 2 * set.len())) as isize;
        let mut survey = Survey { living: 0, mines: [0; 64] };
        for (chunk, mines) in survey.mines.as_chunks_mut::<LANES>().0[..self.chunks].iter_mut().enumerate() {
            // Adding one turns a mine into the lowest value, so that neither extreme counts mines.
            let (mut lowest, mut above_highest) = ([MINE; LANES], [0u8; LANES]);
            for layouts in self.sets[set.clone()].chunks(u8::MAX.into()) {
                let mut counts = [0u8; LANES];
                for &layout in layouts {
                    let shown = &self.shown[usize::from(layout) * self.chunks + chunk];
                    for lane in 0..LANES {
                        lowest[lane] = lowest[lane].min(shown[lane]);
                        above_highest[lane] = above_highest[lane].max(shown[lane].wrapping_add(1));
                        counts[lane] += u8::from(shown[lane] == MINE);
                    }
                }
                (0..LANES).for_each(|lane| mines[lane] += u16::from(counts[lane]));
            }
            let varies = |lane: usize| u64::from(above_highest[lane].saturating_sub(lowest[lane]) > 1) << lane;
            survey.living |= (0..LANES).map(varies).sum::<u64>() << (chunk * LANES);
        }
        survey
    }

    /// The layouts of `set` that best play wins. If that is no more than `enough`, any bound up to `enough` will do.
    fn wins(&mut self, set: Range<usize>, enough: u32) -> u32 {
        if set.len() <= enough.max(1) as usize || self.work_left < 0 {
            return set.len() as u32;
        }
        let survey = self.survey(set.clone());
        if survey.living == 0 {
            return 1;
        }
        if let Some(cell) = bits(survey.living).find(|&cell| survey.mines[cell] == 0) {
            return self.open(set, cell, enough);
        }
        let tag =
            self.sets[set.clone()].iter().fold(0u128, |sum, &layout| sum.wrapping_add(self.tags[usize::from(layout)]));
        if let Some(known) = self.known.get(&tag).filter(|known| known.exact || known.wins <= enough) {
            return known.wins;
        }
        let (wins, cell) = self.best_guess(set, &survey, enough);
        self.known.insert(tag, Known { wins, exact: cell.is_some() });
        wins
    }

    /// The best living cell, if it wins more than `enough`.
    fn best_guess(&mut self, set: Range<usize>, survey: &Survey, enough: u32) -> (u32, Option<usize>) {
        let (mut best, mut best_cell) = (enough, None);
        let (mut untried, mut tried) = (survey.living, 0);
        while let Some(cell) = bits(untried).min_by_key(|&cell| survey.mines[cell]) {
            if set.len() as u32 - u32::from(survey.mines[cell]) <= best {
                break;
            }
            untried ^= 1 << cell;
            self.work_left -= 30 + set.len() as isize;
            // A cell that is safe whenever this one is, and has been tried, is at least as good.
            let masks = self.sets[set.clone()].iter().map(|&layout| self.masks[usize::from(layout)]);
            if tried != 0
                && tried & !masks.fold(0, |risky, mask| risky | if mask >> cell & 1 == 0 { mask } else { 0 }) != 0
            {
                continue;
            }
            tried |= 1 << cell;
            let wins = self.open(set.clone(), cell, best);
            if wins > best {
                (best, best_cell) = (wins, Some(cell));
            }
        }
        (best, best_cell)
    }

    /// As [`wins`](Self::wins), after a click on `cell`.
    fn open(&mut self, set: Range<usize>, cell: usize, enough: u32) -> u32 {
        const LOST: usize = 9;
        self.work_left -= 30 + 3 * set.len() as isize;
        let (shown, row) = (self.shown.as_flattened(), self.chunks * LANES);
        let outcome = |layout: u16| usize::from(shown[usize::from(layout) * row + cell]).min(LOST);
        let mut ends = [0; LOST + 1];
        self.sets[set.clone()].iter().for_each(|&layout| ends[outcome(layout)] += 1);
        let (sizes, start) = (ends, self.sets.len());
        ends.iter_mut().fold(start, |next, end| next + std::mem::replace(end, next));
        self.sets.resize(start + set.len(), 0);
        for index in set.clone() {
            let layout = self.sets[index];
            self.sets[ends[outcome(layout)]] = layout;
            ends[outcome(layout)] += 1;
        }
        let mut bound = (set.len() - sizes[LOST]) as u32;
        for number in (0..LOST).filter(|&number| sizes[number] > 1) {
            if bound <= enough {
                break;
            }
            let others = bound - sizes[number] as u32;
            bound = others + self.wins(ends[number] - sizes[number]..ends[number], enough.saturating_sub(others));
        }
        self.sets.truncate(start);
        bound
    }
}
