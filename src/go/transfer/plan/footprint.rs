//! The memory that a route takes, worked out from the sizes of the classes of patterns, without listing any state.
//!
//! For each distinct border, time is the number of pairs of a left and a right class.

use itertools::iproduct;
use rustc_hash::{FxHashMap, FxHashSet};

use super::ModulusBatch;
use super::route::{Border, Pass, Route, Step};
use crate::Result;
use crate::error::bail;
use crate::go::modular::PrimeSize;
use crate::go::problem::{Letter, Question, count_patterns, with_reserved};
use crate::go::transfer::arithmetic::{NARROWEST_PACK, VECTOR_LANES, WIDEST_PACK};
use crate::go::transfer::memory::CACHE_BYTES;
use crate::go::transfer::states::{ColourWord, HalfRow, MOST_LANES, PartitionCounts, WIDEST_BUNDLE, kinked_word};
use crate::runtime::Job;

const RESIDUE_BYTES: f64 = size_of::<u32>() as f64;

// A refusal should come at once, so it lists no more half rows than this, and no more patterns in each.
const QUICKLY_LISTED_HALF_ROWS: usize = 8;
const QUICKLY_LISTED_PATTERNS: f64 = 2e6;
/// Listing the patterns of the half rows and the colour words of their borders takes this much for each pattern.
const LISTING_BYTES_PER_PATTERN: f64 = 100.0;
/// A listing of this size is made under any budget, so that a refusal can tell what is needed.
const UNCHARGED_LISTING_BYTES: f64 = 12e6;

// These were measured on open boards of widths 9 to 15, and rounded up.
/// For each partition of a colour word, and each of its nodes.
const MAP_BYTES_PER_NODE: f64 = 11.0;
/// For each letter of each pattern of the half that moves: in the finished programs if colour swaps are not stored, and
/// while one is being built.
const PROGRAM_BYTES_PER_LETTER: f64 = 170.0;
const GRAPH_BYTES_PER_LETTER: f64 = 600.0;
/// A letter that is weighed adds this share to both.
const GROWTH_PER_WEIGHED_LETTER: f64 = 0.6;
/// A tile's entries in the layouts and in the tasks of a join.
const TILE_BYTES: f64 = 48.0;
/// A program needs this many packs of scratch memory for each one that it loads.
const PACKS_PER_STATE: f64 = 1.6;
/// The fullest rank has this many times the mean number of states.
const RANK_IMBALANCE: f64 = 1.15;

/// The size of one plane of an array, on all ranks together.
#[derive(Clone, Copy)]
pub(super) struct ArraySize {
    pub states: f64,
    pub tiles: f64,
    /// By side: the states that have the first pattern of one of its classes there.
    pub class_states: [f64; 2],
}

/// The sizes of a route's data. Bytes are those of one rank.
#[derive(Default)]
pub(super) struct Footprint {
    /// By the half rows of the array's border.
    arrays: FxHashMap<[usize; 2], ArraySize>,
    /// One plane of long residues of all the arrays that exist at one time.
    pub plane_bytes: f64,
    /// What all threads share: partition maps, programs and layouts.
    pub shared_bytes: f64,
    /// The least that a thread needs for a pass, or for building its program.
    pass_bytes: f64,
    /// The least that a thread needs in a join for the spans of both parts under one modulus.
    join_bytes: f64,
    /// By this factor, weights make a program larger.
    weights_factor: f64,
}

impl Footprint {
    pub fn new(
        job: &Job,
        route: &Route,
        halves: &[HalfRow],
        question: Question,
        ranks: usize,
        counts: &mut PartitionCounts,
    ) -> Result<Self> {
        let weighed_letters = Letter::ALL.into_iter().filter_map(|letter| question.weight_of(letter)).count();
        let weights_factor = 1.0 + weighed_letters as f64 * GROWTH_PER_WEIGHED_LETTER;
        let (mut footprint, mut words) = (Self { weights_factor, ..Self::default() }, FxHashSet::default());
        let rank_share = (RANK_IMBALANCE / ranks as f64).min(1.0);
        for pair in route.pairs_of_halves() {
            let size = footprint.measure_array(job, pair.map(|half| &halves[half]), counts, &mut words)?;
            footprint.shared_bytes += size.tiles * TILE_BYTES * rank_share;
            footprint.arrays.insert(pair, size);
        }
        words.into_iter().for_each(|word| footprint.add_word(word, counts.of(word) as f64));
        route.passes.iter().for_each(|pass| footprint.add_program(pass, halves));
        footprint.plane_bytes = footprint.peak_states(route) * RESIDUE_BYTES * rank_share;
        Ok(footprint)
    }

    pub fn array(&self, border: Border) -> ArraySize {
        self.arrays[&border.halves]
    }

    pub fn most_states(&self) -> f64 {
        self.arrays.values().map(|array| array.states).fold(0.0, f64::max)
    }

    /// The bytes for a `batch` on `threads` threads, if a join holds `span_pairs` pairs of spans.
    pub fn bytes(&self, batch: ModulusBatch, threads: usize, span_pairs: usize) -> f64 {
        // Packs are made wider than they must be, for as long as they fit in the cache.
        let least = self.pass_bytes.max(self.join_bytes * span_pairs as f64);
        let per_thread = least.max((least * (WIDEST_PACK / NARROWEST_PACK) as f64).min(CACHE_BYTES as f64));
        self.shared_bytes
            + threads as f64 * per_thread
            + batch.planes as f64 / batch.size.per_word() as f64 * self.plane_bytes
    }

    /// The size of the array of two half rows. Also allows for a pass of either, and adds its colour words to `words`.
    fn measure_array(
        &mut self,
        job: &Job,
        [left, right]: [&HalfRow; 2],
        counts: &mut PartitionCounts,
        words: &mut FxHashSet<ColourWord>,
    ) -> Result<ArraySize> {
        // For each class, the number of states that have one given pattern of it.
        let [mut left_states, mut right_states] = [left, right].map(|half| vec![0.0; half.classes.len()]);
        for (left_class, states) in left.classes.iter().zip(&mut left_states) {
            job.check()?;
            for ((index, right_class), polarity) in iproduct!(right.classes.iter().enumerate(), 0..left.polarities) {
                let word = kinked_word(left_class, right_class, polarity).normalised();
                let partitions = counts.of(word) as f64;
                *states += partitions * right_class.size as f64;
                right_states[index] += partitions * left_class.size as f64;
                words.insert(word);
            }
        }
        for (class, states) in left.classes.iter().zip(&left_states).chain(right.classes.iter().zip(&right_states)) {
            let lanes =
                f64::from(1 << (class.size.min(WIDEST_BUNDLE) * left.depth).clamp(NARROWEST_PACK, MOST_LANES).ilog2());
            self.pass_bytes = self.pass_bytes.max(states * PACKS_PER_STATE * lanes * RESIDUE_BYTES);
        }
        Ok(ArraySize {
            states: left.classes.iter().zip(&left_states).map(|(class, states)| class.size as f64 * states).sum(),
            tiles: left.bundles.len() as f64 * right.bundles.len() as f64 * left.polarities as f64,
            class_states: [&left_states, &right_states].map(|states| states.iter().sum()),
        })
    }

    /// A word has partition maps for each of its nodes, and a join holds an upper and a lower span of it.
    fn add_word(&mut self, word: ColourWord, partitions: f64) {
        self.shared_bytes += partitions * f64::from(1 + word.len()) * MAP_BYTES_PER_NODE;
        self.join_bytes = self.join_bytes.max(2.0 * partitions * NARROWEST_PACK as f64 * RESIDUE_BYTES);
    }

    fn add_program(&mut self, pass: &Pass, halves: &[HalfRow]) {
        let letters_of = |half: &HalfRow| half.patterns.len() * half.polarities * half.columns;
        let moving = [pass.from.active_half(), pass.halfway, pass.to.passive_half()];
        let letters = moving.into_iter().map(|half| letters_of(&halves[half])).fold(0, usize::max) as f64;
        // There is a program for each letter at the cut: three, or else all five.
        let programs_factor = if halves[pass.halfway].polarities == 2 { 1.0 } else { 5.0 / 3.0 };
        self.shared_bytes += letters * PROGRAM_BYTES_PER_LETTER * programs_factor * self.weights_factor;
        self.pass_bytes = self.pass_bytes.max(letters * GRAPH_BYTES_PER_LETTER * self.weights_factor);
    }

    /// The most residues that one plane of all the arrays on the stack ever has.
    fn peak_states(&self, route: &Route) -> f64 {
        let (mut stack, mut held, mut peak) = (Vec::new(), 0.0, 0.0f64);
        for step in &route.steps {
            let (pushed, drops_second) = match *step {
                Step::Start(border) => (Some(border), false),
                Step::Pass { pass, keeps_source, .. } if route.passes[pass].is_in_place(keeps_source) => (None, false),
                Step::Pass { pass, keeps_source, .. } => (Some(route.passes[pass].to), !keeps_source),
                Step::Join { join, .. } => (None, route.joins[join].other_part.is_kept()),
            };
            if let Some(border) = pushed {
                let plane_len = (self.array(border).states / VECTOR_LANES as f64).ceil() * VECTOR_LANES as f64;
                stack.push(plane_len);
                held += plane_len;
            }
            peak = peak.max(held);
            if drops_second {
                held -= stack.remove(stack.len() - 2);
            }
        }
        peak
    }
}

/// Refuses a route whose patterns alone show that it cannot fit, where listing them would take too long or too much.
pub(super) fn refuse_if_far_too_large(job: &Job, route: &Route, ranks: usize) -> Result<()> {
    let patterns: Vec<_> = route.half_rows.iter().map(|alphabets| count_patterns(alphabets)).collect();
    let (all_patterns, memory_left) = (patterns.iter().sum::<f64>(), job.memory_left() as f64);
    let is_quick =
        patterns.len() <= QUICKLY_LISTED_HALF_ROWS && patterns.iter().all(|count| *count <= QUICKLY_LISTED_PATTERNS);
    if is_quick && all_patterns * LISTING_BYTES_PER_PATTERN <= memory_left.max(UNCHARGED_LISTING_BYTES) {
        return Ok(());
    }
    // At best a pattern has one partition, and a state also stands for its colour swap.
    let states = route.pairs_of_halves().into_iter().map(|[left, right]| patterns[left] * patterns[right] / 2.0);
    let array_bytes = states.fold(0.0, f64::max) * PrimeSize::Short.bytes() as f64 / ranks as f64;
    let least = array_bytes.max(all_patterns * PROGRAM_BYTES_PER_LETTER);
    if least > memory_left {
        let (least, budget) = (with_reserved(job, least), job.control().memory());
        bail!(OutOfMemory, "this needs far more than {least} of memory, but the budget is {budget}");
    }
    Ok(())
}
