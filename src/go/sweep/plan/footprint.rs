//! The memory that a route takes, found from the sizes of classes with no state listed.
//!
//! Time is the number of pairs of a left and a right class, for each distinct border.

use itertools::iproduct;
use rustc_hash::{FxHashMap, FxHashSet};

use super::route::{Border, Partner, Pass, Route, Step};
use crate::error::bail;
use crate::go::sweep::arithmetic::{BLOCK, ROW_WIDTHS, WIDEST_ROW};
use crate::go::sweep::memory::CACHE_SHARE;
use crate::go::sweep::states::{Half, PartitionCounts, WIDEST_BUNDLE, Word, count_patterns, kinked_word};
use crate::runtime::Job;
use crate::{Bytes, Result};

const VALUE_BYTES: f64 = size_of::<u32>() as f64;
const NARROWEST_ROW: usize = ROW_WIDTHS[0];

// Listing more patterns than this in a half, or more halves, takes too long for a refusal that should come at once.
const QUICKLY_LISTED_PATTERNS: f64 = 2e6;
const QUICKLY_LISTED_HALVES: usize = 8;

// Measured on open boards of widths 9 to 15, and rounded up.
const TABLE_BYTES_PER_NODE: f64 = 11.0;
const PROGRAM_BYTES_PER_LETTER: f64 = 400.0;
const GRAPH_BYTES_PER_LETTER: f64 = 600.0;
const TILE_BYTES: f64 = 48.0;
/// The rows that a program needs, over the states that it loads.
const ROWS_PER_STATE: f64 = 1.6;
/// The fullest rank's states, over the mean.
const UNEVENNESS: f64 = 1.15;

/// The size of one plane of an array, on all ranks together.
#[derive(Clone, Copy)]
pub(super) struct ArraySize {
    pub states: f64,
    pub tiles: f64,
}

/// The sizes of a sweep. Bytes are those of one rank.
#[derive(Default)]
pub(super) struct Footprint {
    /// By the border's halves.
    arrays: FxHashMap<[usize; 2], ArraySize>,
    /// One plane of all the arrays that exist at one time.
    pub plane_bytes: f64,
    /// Tables, programs and layouts.
    shared_bytes: f64,
    /// The least that a thread needs for a pass, or to build its program.
    pass_bytes: f64,
    /// The least that a thread needs for each channel of a gluing.
    glue_bytes: f64,
}

impl Footprint {
    pub fn new(job: &Job, route: &Route, halves: &[Half], ranks: usize, counts: &mut PartitionCounts) -> Result<Self> {
        let (mut footprint, mut words) = (Self::default(), FxHashSet::default());
        let rank_share = (UNEVENNESS / ranks as f64).min(1.0);
        for border in route.borders() {
            let size = footprint.measure_array(job, border.map(|half| &halves[half]), counts, &mut words)?;
            footprint.shared_bytes += size.tiles * TILE_BYTES * rank_share;
            footprint.arrays.insert(border, size);
        }
        words.into_iter().for_each(|word| footprint.add_word(word, counts.of(word) as f64));
        route.passes.iter().for_each(|pass| footprint.add_program(pass, halves));
        footprint.plane_bytes = footprint.peak_states(route) * VALUE_BYTES * rank_share;
        Ok(footprint)
    }

    pub fn array(&self, border: Border) -> ArraySize {
        self.arrays[&border.halves]
    }

    /// The bytes for `planes` planes on `threads` threads, when a gluing holds `glued` pairs of spans.
    pub fn bytes(&self, planes: usize, threads: usize, glued: usize) -> f64 {
        // Rows grow wider than they must be for as long as they stay in the cache.
        let least = self.pass_bytes.max(self.glue_bytes * glued as f64);
        let per_thread = least.max((least * (WIDEST_ROW / NARROWEST_ROW) as f64).min(CACHE_SHARE as f64));
        self.shared_bytes + threads as f64 * per_thread + planes as f64 * self.plane_bytes
    }

    /// Also makes room for the batches of either half, and collects the array's `words`.
    fn measure_array(
        &mut self,
        job: &Job,
        [left, right]: [&Half; 2],
        counts: &mut PartitionCounts,
        words: &mut FxHashSet<Word>,
    ) -> Result<ArraySize> {
        // For each class, the states that have one of its patterns.
        let [mut left_states, mut right_states] = [left, right].map(|half| vec![0.0; half.classes.len()]);
        for (first, first_states) in left.classes.iter().zip(&mut left_states) {
            job.check()?;
            for ((index, second), colouring) in iproduct!(right.classes.iter().enumerate(), 0..left.colourings) {
                let word = kinked_word(first, second, colouring).normalised();
                let partitions = counts.of(word) as f64;
                *first_states += partitions * second.size as f64;
                right_states[index] += partitions * first.size as f64;
                words.insert(word);
            }
        }
        for (class, states) in left.classes.iter().zip(&left_states).chain(right.classes.iter().zip(&right_states)) {
            let lanes = f64::from(1 << class.size.clamp(NARROWEST_ROW, WIDEST_BUNDLE).ilog2());
            self.pass_bytes = self.pass_bytes.max(states * ROWS_PER_STATE * lanes * VALUE_BYTES);
        }
        Ok(ArraySize {
            states: left.classes.iter().zip(&left_states).map(|(class, states)| class.size as f64 * states).sum(),
            tiles: (left.bundles.len() * right.bundles.len() * left.colourings) as f64,
        })
    }

    /// A word has tables for each of its nodes, and a gluing holds an upper and a lower span of it.
    fn add_word(&mut self, word: Word, partitions: f64) {
        self.shared_bytes += partitions * f64::from(1 + word.len()) * TABLE_BYTES_PER_NODE;
        self.glue_bytes = self.glue_bytes.max(2.0 * partitions * NARROWEST_ROW as f64 * VALUE_BYTES);
    }

    fn add_program(&mut self, pass: &Pass, halves: &[Half]) {
        let letters_of = |half: &Half| half.patterns.len() * half.colourings * half.columns;
        let moving = [pass.from.active_half(), pass.turn, pass.to.passive_half()];
        let letters = moving.into_iter().map(|half| letters_of(&halves[half])).fold(0, usize::max) as f64;
        self.shared_bytes += letters * PROGRAM_BYTES_PER_LETTER;
        self.pass_bytes = self.pass_bytes.max(letters * GRAPH_BYTES_PER_LETTER);
    }

    /// The most values in one plane of all the arrays on the stack.
    fn peak_states(&self, route: &Route) -> f64 {
        let (mut stack, mut held, mut peak) = (Vec::new(), 0.0, 0.0f64);
        for step in &route.steps {
            let (pushed, drops_second) = match *step {
                Step::Start(border) => (Some(border), false),
                Step::Pass { pass, keep, .. } if route.passes[pass].is_in_place(keep) => (None, false),
                Step::Pass { pass, keep, .. } => (Some(route.passes[pass].to), !keep),
                Step::Glue { gluing, .. } => (None, route.gluings[gluing].partner == Partner::Kept),
            };
            if let Some(border) = pushed {
                let whole_blocks = (self.array(border).states / BLOCK as f64).ceil() * BLOCK as f64;
                stack.push(whole_blocks);
                held += whole_blocks;
            }
            peak = peak.max(held);
            if drops_second {
                held -= stack.remove(stack.len() - 2);
            }
        }
        peak
    }
}

/// Refuses a sweep whose patterns alone are too many, before they are listed.
pub(super) fn refuse_the_hopeless(job: &Job, route: &Route, ranks: usize) -> Result<()> {
    let patterns: Vec<_> = route.halves.iter().map(|alphabets| count_patterns(alphabets)).collect();
    if patterns.len() <= QUICKLY_LISTED_HALVES && patterns.iter().all(|count| *count <= QUICKLY_LISTED_PATTERNS) {
        return Ok(());
    }
    // At best a state also stands for its colour swap.
    let states = route.borders().into_iter().map(|[left, right]| patterns[left] * patterns[right] / 2.0);
    let array_bytes = states.fold(0.0, f64::max) * VALUE_BYTES / ranks as f64;
    let least = array_bytes.max(patterns.iter().sum::<f64>() * PROGRAM_BYTES_PER_LETTER);
    if least > job.memory_left() as f64 {
        let (least, budget) = (Bytes(least as u64), job.control().memory());
        bail!(OutOfMemory, "this needs far more than {least} of memory, but the budget is {budget}");
    }
    Ok(())
}
