//! Finds the best move of an endgame by exhaustive search, which Hill's solvers call brute-force analysis.
//!
//! The search is expectimax over sets of layouts, with branch and bound and a transposition table. A click splits the
//! layouts that survive it by the number that it shows, and a set of layouts is worth the most of them that one
//! strategy wins. A click wins at most the layouts in which it is safe, which gives the bound. The time is exponential
//! at worst, so each search has an allowance of work. Within the search, a cell is an index into the list of undecided
//! cells.
//!
//! A *selective* search tries every first move, but after that only the two safest guesses. Its time is about linear in
//! the layouts, and its move is nearly always as good.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Result;
use crate::mines::budget::HighWaterMark;
use crate::mines::count::LayoutList;
use crate::mines::view::{CellIndex, View, bits};
use crate::random::Rng;
use crate::runtime::Meter;

/// Up to this many layouts are searched as one, without first splitting off what can be played alone.
pub(super) const FEW_LAYOUTS: f64 = 200.0;
const MOST_LAYOUTS: f64 = 8000.0;
const MOST_LAYOUTS_IF_SELECTIVE: f64 = 30_000.0;
const GUESSES_IF_SELECTIVE: u32 = 2;
/// The work allowed for up to [`FULL_WORK_LAYOUTS`]. Beyond that a search seldom changes the move, so it gets less.
const MOST_WORK: f64 = 3e8;
const FULL_WORK_LAYOUTS: f64 = 800.0;
/// Ranking moves may take this many times the work of finding the best.
const RANKING_ALLOWANCES: f64 = 2.0;
/// A set of cells is kept in the bits of one word, so the search takes at most this many.
const MOST_CELLS: usize = u64::BITS as usize;
/// This many cells are summarised at once. It is the number of bytes in the narrowest SIMD vector.
const LANES: usize = 16;
/// What a cell shows in a layout that has a mine on it.
const MINE: u8 = u8::MAX;
/// The numbers 0 to 8, and a mine.
const OUTCOMES: usize = 10;

/// What the search keeps for each layout, with room for its buffers to double.
const BYTES_PER_LAYOUT: usize = 4 * MOST_CELLS;

/// The work of a step over a set of layouts.
struct Cost {
    fixed: usize,
    per_layout: usize,
}

/// The costs of summarising one chunk of cells, of considering a guess, and of opening a cell.
const SUMMARY: Cost = Cost { fixed: 20, per_layout: 2 };
const GUESS: Cost = Cost { fixed: 30, per_layout: 1 };
const OPEN: Cost = Cost { fixed: 30, per_layout: 3 };

impl Cost {
    fn of(&self, set: &Set) -> usize {
        self.fixed + self.per_layout * set.len()
    }
}

/// A set of layouts: a part of [`EndgameSearch::sets`].
type Set = Range<usize>;

/// Which later moves a search tries.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Breadth {
    #[default]
    Exhaustive,
    Selective,
}

impl Breadth {
    pub fn reaches(self, cells: usize, layouts: f64) -> bool {
        cells <= MOST_CELLS && layouts <= if self == Self::Selective { MOST_LAYOUTS_IF_SELECTIVE } else { MOST_LAYOUTS }
    }

    /// The work that the search of so many `layouts` may take.
    fn allowance(self, layouts: usize) -> f64 {
        let share = (FULL_WORK_LAYOUTS / layouts as f64).powi(2).min(1.0);
        if self == Self::Selective { MOST_WORK } else { MOST_WORK * share }
    }
}

/// How many of the layouts best play wins.
#[derive(Clone, Copy)]
pub(crate) struct BestPlay {
    pub wins: usize,
    pub layouts: usize,
}

impl BestPlay {
    pub fn win_chance(self) -> f64 {
        self.wins as f64 / self.layouts as f64
    }
}

/// An entry of the transposition table: best play wins exactly `wins` layouts of a set, or at most that many.
#[derive(Clone, Copy)]
struct CachedWins {
    wins: u32,
    exact: bool,
}

/// What the cells show over a set of layouts.
struct CellSummary {
    /// The cells that can show more than one number.
    living: u64,
    /// For each cell, the layouts in which it is a mine.
    mines: [u16; MOST_CELLS],
}

#[derive(Default)]
pub(super) struct EndgameSearch {
    /// For each layout, what each cell shows, in `chunks` arrays of [`LANES`] cells.
    shown: Vec<[u8; LANES]>,
    chunks: usize,
    /// For each layout, its mines.
    masks: Vec<u64>,
    /// A random key for each layout. The key of a set is the sum of its layouts' keys.
    zobrist_keys: Vec<u128>,
    /// The sets on the current line of play, end to end.
    sets: Vec<u16>,
    cache: FxHashMap<u128, CachedWins>,
    breadth: Breadth,
    /// The reading of the meter at which the search gives up.
    work_limit: u64,
    /// The memory of the buffers that hold something for each layout.
    charged: HighWaterMark,
}

impl EndgameSearch {
    /// The best cell to open, given all layouts; `None` if the search is too long.
    pub fn best_move(
        &mut self,
        view: &View,
        layouts: LayoutList,
        breadth: Breadth,
        meter: &mut Meter,
    ) -> Result<Option<(CellIndex, BestPlay)>> {
        let LayoutList { cells, masks } = layouts;
        let layouts = masks.len();
        let summary = self.start(view, &cells, masks, (breadth, 1.0), meter)?;
        let (wins, cell) = self.best_guess(0..layouts, &summary, 0, meter)?;
        // Where every cell is dead, one layout is won whatever is clicked.
        let cell = cell.or((0..cells.len()).min_by_key(|&cell| summary.mines[cell])).unwrap_or(0);
        let best_play = BestPlay { wins: wins.max(1) as usize, layouts };
        Ok((meter.spent() <= self.work_limit).then_some((cells[cell], best_play)))
    }

    /// The chance of winning after each of the `required` cells, in order, and then after others, until the `more` best
    /// are among them or the allowance is spent. It is `None` if the required cells alone take too long.
    pub fn win_chances(
        &mut self,
        view: &View,
        LayoutList { cells, masks }: LayoutList,
        breadth: Breadth,
        required: &[CellIndex],
        more: usize,
        meter: &mut Meter,
    ) -> Result<Option<Vec<(CellIndex, f64)>>> {
        let layouts = masks.len();
        let summary = self.start(view, &cells, masks, (breadth, RANKING_ALLOWANCES), meter)?;
        let place = |cell: usize| required.iter().position(|&wanted| wanted == cells[cell]).unwrap_or(usize::MAX);
        let mut found: Vec<(CellIndex, u32)> = Vec::new();
        for cell in (0..cells.len()).sorted_by_key(|&cell| (place(cell), summary.mines[cell])) {
            let last_listed = found.iter().map(|&(_, wins)| wins).k_largest(more).nth(more - 1);
            let enough = last_listed.filter(|_| found.len() >= required.len()).unwrap_or(0);
            let wins = self.open(0..layouts, cell, enough, meter)?;
            if meter.spent() > self.work_limit {
                break;
            }
            found.extend((wins > enough).then_some((cells[cell], wins)));
        }
        let chances = found.iter().map(|&(cell, wins)| (cell, f64::from(wins) / layouts as f64));
        Ok((found.len() >= required.len()).then(|| chances.collect()))
    }

    /// Starts a search that may take so many `allowances` of work, and summarises all its layouts.
    fn start(
        &mut self,
        view: &View,
        cells: &[CellIndex],
        masks: Vec<u64>,
        (breadth, allowances): (Breadth, f64),
        meter: &mut Meter,
    ) -> Result<CellSummary> {
        let layouts = masks.len();
        self.charged.raise_to(layouts * BYTES_PER_LAYOUT, meter)?;
        self.load(view, cells, masks);
        self.breadth = breadth;
        self.work_limit = meter.spent() + (allowances * breadth.allowance(layouts)) as u64;
        self.summarise(0..layouts, meter)
    }

    /// Prepares the search of `layouts`, which are masks over `cells`.
    fn load(&mut self, view: &View, cells: &[CellIndex], layouts: Vec<u64>) {
        self.cache.clear();
        self.chunks = cells.len().div_ceil(LANES);
        // What a mine on each cell adds to the numbers of the others.
        let mut adds = [[0u8; MOST_CELLS]; MOST_CELLS];
        for (adds, &cell) in adds.iter_mut().zip(cells) {
            let around = view.around(cell);
            adds.iter_mut().zip(cells).for_each(|(add, other)| *add = around.contains(other).into());
        }
        self.shown.clear();
        for &layout in &layouts {
            let mut shown = [0u8; MOST_CELLS];
            bits(layout).for_each(|mine| shown = std::array::from_fn(|cell| shown[cell] + adds[mine][cell]));
            bits(layout).for_each(|mine| shown[mine] = MINE);
            self.shown.extend_from_slice(&shown.as_chunks().0[..self.chunks]);
        }
        self.sets.clear();
        self.sets.extend(0..layouts.len() as u16);
        let mut rng = Rng::new(self.zobrist_keys.len() as u64);
        self.zobrist_keys.resize_with(layouts.len().max(self.zobrist_keys.len()), || {
            u128::from(rng.next_u64()) << 64 | u128::from(rng.next_u64())
        });
        self.masks = layouts;
    }

    fn summarise(&self, set: Set, meter: &mut Meter) -> Result<CellSummary> {
        meter.spend(self.chunks * SUMMARY.of(&set))?;
        let mut summary = CellSummary { living: 0, mines: [0; MOST_CELLS] };
        for (chunk, mines) in summary.mines.as_chunks_mut::<LANES>().0[..self.chunks].iter_mut().enumerate() {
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
            summary.living |= (0..LANES).map(varies).sum::<u64>() << (chunk * LANES);
        }
        Ok(summary)
    }

    /// The layouts of `set` that best play wins. If that is no more than `enough`, any bound up to `enough` will do.
    fn wins(&mut self, set: Set, enough: u32, meter: &mut Meter) -> Result<u32> {
        if set.len() <= enough.max(1) as usize || meter.spent() > self.work_limit {
            return Ok(set.len() as u32);
        }
        let summary = self.summarise(set.clone(), meter)?;
        if summary.living == 0 {
            return Ok(1);
        }
        if let Some(safe_cell) = bits(summary.living).find(|&cell| summary.mines[cell] == 0) {
            return self.open(set, safe_cell, enough, meter);
        }
        let key = self.layouts(&set).fold(0u128, |sum, layout| sum.wrapping_add(self.zobrist_keys[layout]));
        if let Some(cached) = self.cache.get(&key).filter(|cached| cached.exact || cached.wins <= enough) {
            return Ok(cached.wins);
        }
        let (wins, cell) = self.best_guess(set, &summary, enough, meter)?;
        meter.reserve_entry(&mut self.cache)?;
        self.cache.insert(key, CachedWins { wins, exact: cell.is_some() });
        Ok(wins)
    }

    fn layouts(&self, set: &Set) -> impl Iterator<Item = usize> {
        self.sets[set.clone()].iter().map(|&layout| usize::from(layout))
    }

    /// The most layouts of `set` that a living cell wins, and that cell; or `enough` and `None` if none wins more.
    fn best_guess(
        &mut self,
        set: Set,
        summary: &CellSummary,
        enough: u32,
        meter: &mut Meter,
    ) -> Result<(u32, Option<usize>)> {
        let (mut best, mut best_cell) = (enough, None);
        let (mut untried, mut tried) = (summary.living, 0u64);
        let is_selective = self.breadth == Breadth::Selective && set.len() < self.masks.len();
        while let Some(cell) = bits(untried).min_by_key(|&cell| summary.mines[cell]) {
            if set.len() as u32 - u32::from(summary.mines[cell]) <= best
                || is_selective && tried.count_ones() == GUESSES_IF_SELECTIVE
            {
                break;
            }
            untried ^= 1 << cell;
            meter.spend(GUESS.of(&set))?;
            // A cell that is safe whenever this one is, and has been tried, is at least as good.
            if tried != 0 && tried & self.safe_along_with(cell, &set) != 0 {
                continue;
            }
            tried |= 1 << cell;
            let wins = self.open(set.clone(), cell, best, meter)?;
            if wins > best {
                (best, best_cell) = (wins, Some(cell));
            }
        }
        Ok((best, best_cell))
    }

    /// The cells that are safe in each layout of `set` in which `cell` is.
    fn safe_along_with(&self, cell: usize, set: &Set) -> u64 {
        let masks = self.layouts(set).map(|layout| self.masks[layout]);
        !masks.fold(0, |risky, mask| risky | if mask >> cell & 1 == 0 { mask } else { 0 })
    }

    /// As [`wins`](Self::wins), after a click on `cell`.
    fn open(&mut self, set: Set, cell: usize, enough: u32, meter: &mut Meter) -> Result<u32> {
        meter.spend(OPEN.of(&set))?;
        let start = self.sets.len();
        let [by_number @ .., lost] = self.split(&set, cell);
        let mut bound = (set.len() - lost.len()) as u32;
        for part in by_number.iter().filter(|part| part.len() > 1) {
            if bound <= enough {
                break;
            }
            let others = bound - part.len() as u32;
            bound = others + self.wins(part.clone(), enough.saturating_sub(others), meter)?;
        }
        self.sets.truncate(start);
        Ok(bound)
    }

    /// Appends the layouts of `set`, sorted by what `cell` shows. Returns the subset for each number, and last the
    /// subset in which the cell is a mine.
    #[inline]
    fn split(&mut self, set: &Set, cell: usize) -> [Set; OUTCOMES] {
        let (shown, row) = (self.shown.as_flattened(), self.chunks * LANES);
        let outcome = |layout: usize| usize::from(shown[layout * row + cell]).min(OUTCOMES - 1);
        let mut sizes = [0; OUTCOMES];
        self.layouts(set).for_each(|layout| sizes[outcome(layout)] += 1);
        let mut end = self.sets.len();
        let mut parts = sizes.map(|size| {
            let start = end;
            end += size;
            start..start
        });
        self.sets.resize(end, 0);
        for index in set.clone() {
            let layout = self.sets[index];
            let part = &mut parts[outcome(layout.into())];
            self.sets[part.end] = layout;
            part.end += 1;
        }
        parts
    }
}
