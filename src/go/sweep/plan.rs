//! What a sweep will need, worked out before anything large is built.

use itertools::iproduct;
use rustc_hash::{FxHashMap, FxHashSet};

use super::half::{Half, WIDEST_BUNDLE, count_patterns, kinked_word};
use super::lanes::ROW_WIDTHS;
use super::modular::primes_for_points;
use super::partition::PartitionCounts;
use super::region::Region;
use super::route::{Border, Question, Route, Step};
use super::scratch::CACHE_SHARE;
use crate::error::bail;
use crate::runtime::Job;
use crate::{Bytes, Cluster, Result};

const VALUE_BYTES: f64 = size_of::<u32>() as f64;
/// Listing more patterns than this takes too long for a refusal that should come at once.
const QUICKLY_LISTED: f64 = 2e6;

// Measured on open boards of widths 9 to 15, and rounded up.
const TABLE_BYTES_PER_NODE: f64 = 11.0;
const PROGRAM_BYTES_PER_LETTER: f64 = 400.0;
const GRAPH_BYTES_PER_LETTER: f64 = 600.0;
const TILE_BYTES: f64 = 48.0;
/// The rows that a program needs, over the states that it loads.
const ROWS_PER_STATE: f64 = 1.6;
/// The fullest rank's states, over the mean.
const UNEVENNESS: f64 = 1.15;
/// The work of loading and storing one plane of a tile, however small, in steps.
const TILE_STEPS: f64 = 40.0;
/// A gluing's work for each state and channel, in steps.
const GLUE_STEPS: f64 = 4.0;

/// A route through a region, with its sizes.
pub(super) struct Plan {
    pub region: Region,
    pub question: Question,
    pub cluster: Cluster,
    pub route: Route,
    /// The patterns of the route's halves.
    pub halves: Vec<Half>,
    /// The values in one plane, by the border's halves.
    states: FxHashMap<[usize; 2], f64>,
    /// The most values in one plane of all the arrays that exist at one time.
    peak_states: f64,
    /// The bytes of tables and programs.
    shared_bytes: f64,
    /// The bytes that a thread needs for a pass, and for each channel of a gluing.
    thread_bytes: [f64; 2],
}

/// Channels that go through the whole route together.
#[derive(Clone, Copy)]
pub(super) struct Lap {
    pub channels: usize,
    /// The most planes that an array has. The gluing derives the other channels from them.
    pub planes: usize,
}

impl Plan {
    pub fn new(job: &Job, region: Region, question: Question, cluster: &Cluster) -> Result<Self> {
        let route = Route::new(&region, question);
        let colourings = if region.is_colour_blind() { 2 } else { 1 };
        let borders: FxHashSet<_> = route.passes.iter().flat_map(|pass| [pass.from.halves, pass.to.halves]).collect();
        refuse_the_hopeless(job, &route, &borders, cluster.ranks())?;
        let halves = route.halves.iter().map(|alphabets| job.check().map(|()| Half::new(alphabets, colourings)));
        let halves = halves.collect::<Result<_>>()?;
        let states = FxHashMap::default();
        let mut plan = Self {
            region,
            question,
            cluster: cluster.clone(),
            route,
            halves,
            states,
            peak_states: 0.0,
            shared_bytes: 0.0,
            thread_bytes: [0.0; 2],
        };
        let mut counts = PartitionCounts::default();
        plan.measure_arrays(job, borders, &mut counts)?;
        if cluster.ranks() > 1 {
            plan.halves.iter_mut().for_each(|half| half.deal(cluster.ranks(), &mut counts));
        }
        plan.measure_programs();
        plan.measure_stack();
        Ok(plan)
    }

    fn measure_arrays(
        &mut self,
        job: &Job,
        borders: FxHashSet<[usize; 2]>,
        counts: &mut PartitionCounts,
    ) -> Result<()> {
        let mut words = FxHashSet::default();
        for halves in borders {
            let [left, right] = halves.map(|half| &self.halves[half]);
            let mut chunks = [left, right].map(|half| vec![0.0; half.classes.len()]);
            for (l, first) in left.classes.iter().enumerate() {
                job.check()?;
                for ((r, second), colouring) in iproduct!(right.classes.iter().enumerate(), 0..left.colourings) {
                    let word = kinked_word(first, second, colouring).normalised();
                    let partitions = counts.of(word) as f64;
                    chunks[0][l] += partitions * second.size as f64;
                    chunks[1][r] += partitions * first.size as f64;
                    if words.insert(word) {
                        self.shared_bytes += partitions * f64::from(1 + word.len()) * TABLE_BYTES_PER_NODE;
                        self.thread_bytes[1] =
                            self.thread_bytes[1].max(2.0 * partitions * ROW_WIDTHS[0] as f64 * VALUE_BYTES);
                    }
                }
            }
            for (class, chunk) in
                [left, right].iter().zip(&chunks).flat_map(|(half, chunks)| half.classes.iter().zip(chunks))
            {
                let lanes = 1 << class.size.clamp(ROW_WIDTHS[0], WIDEST_BUNDLE).ilog2();
                self.thread_bytes[0] =
                    self.thread_bytes[0].max(chunk * ROWS_PER_STATE * f64::from(lanes) * VALUE_BYTES);
            }
            self.shared_bytes += self.tiles(halves) * TILE_BYTES * self.share();
            self.states.insert(
                halves,
                left.classes.iter().zip(&chunks[0]).map(|(class, chunk)| class.size as f64 * chunk).sum(),
            );
        }
        Ok(())
    }

    fn measure_programs(&mut self) {
        let letters = |half: usize| {
            let half = &self.halves[half];
            (half.patterns.len() * half.colourings * half.columns) as f64
        };
        let mut largest = 0.0f64;
        for pass in self.route.passes.iter() {
            let size = [pass.from.active_half(), pass.turn, pass.to.passive_half()]
                .map(letters)
                .into_iter()
                .fold(0.0, f64::max);
            self.shared_bytes += size * PROGRAM_BYTES_PER_LETTER;
            largest = largest.max(size);
        }
        self.thread_bytes[0] = self.thread_bytes[0].max(largest * GRAPH_BYTES_PER_LETTER);
    }

    fn measure_stack(&mut self) {
        let (mut stack, mut held) = (Vec::new(), 0.0);
        for step in &self.route.steps {
            let (pushed, dropped) = match *step {
                Step::Start(border) => (Some(border), false),
                Step::Pass { pass, keep, .. } => {
                    let pass = self.route.passes[pass];
                    if pass.is_in_place(keep) { (None, false) } else { (Some(pass.to), !keep) }
                }
                Step::Glue { gluing, .. } => (None, self.route.gluings[gluing].drops_partner()),
            };
            if let Some(border) = pushed {
                stack.push(self.states(border));
                held += self.states(border);
            }
            self.peak_states = self.peak_states.max(held);
            if dropped {
                held -= stack.remove(stack.len() - 2);
            }
        }
    }

    fn tiles(&self, halves: [usize; 2]) -> f64 {
        let [left, right] = halves.map(|half| &self.halves[half]);
        (left.bundles.len() * right.bundles.len() * left.colourings) as f64
    }

    fn states(&self, border: Border) -> f64 {
        self.states[&border.halves]
    }

    /// The planes that hold every value of the sweep exactly. Only plain totals are small enough for that to help.
    pub fn exact_planes(&self) -> Option<usize> {
        let behind = self.route.steps.iter().map(|step| if let Step::Pass { behind, .. } = step { *behind } else { 0 });
        (self.question == Question::Total).then(|| primes_for_points(behind.max().unwrap_or(0)))
    }

    /// The planes of an array with `behind` free points behind its border.
    pub fn planes_at(&self, lap: Lap, behind: usize) -> usize {
        if self.question == Question::Total { lap.planes.min(primes_for_points(behind)) } else { lap.planes }
    }

    /// The passive and the active half.
    pub fn halves_of(&self, border: Border) -> [&Half; 2] {
        [border.passive_half(), border.active_half()].map(|half| &self.halves[half])
    }

    /// The part of the states that one rank holds.
    fn share(&self) -> f64 {
        (UNEVENNESS / self.cluster.ranks() as f64).min(1.0)
    }

    /// The bytes of one plane of all arrays, on one rank.
    pub fn plane_bytes(&self) -> f64 {
        self.peak_states * VALUE_BYTES * self.share()
    }

    /// The bytes that a lap needs on `threads` threads.
    pub fn memory(&self, lap: Lap, threads: usize) -> f64 {
        let least = self.thread_bytes[0].max(self.thread_bytes[1] * (lap.channels + self.region.columns) as f64);
        let per_thread = least.max((least * 16.0).min(CACHE_SHARE as f64));
        self.shared_bytes + threads as f64 * per_thread + lap.planes as f64 * self.plane_bytes()
    }

    /// The work of a step, in steps of one value.
    pub fn work(&self, step: Step, lap: Lap) -> f64 {
        match step {
            Step::Start(_) => 0.0,
            Step::Pass { pass, behind, .. } => {
                let pass = self.route.passes[pass];
                let legs = usize::from(pass.from.is_kinked) + usize::from(pass.to.is_kinked);
                let steps =
                    self.states(pass.from).max(self.states(pass.to)) * (legs * self.halves[pass.turn].columns) as f64;
                (steps + self.tiles(pass.to.halves) * TILE_STEPS) * self.planes_at(lap, behind) as f64
            }
            Step::Glue { gluing, .. } => {
                self.states(self.route.gluings[gluing].border) * GLUE_STEPS * lap.channels as f64
            }
        }
    }

    pub fn lap_work(&self, lap: Lap) -> f64 {
        self.route.steps.iter().map(|step| self.work(*step, lap)).sum()
    }
}

/// Refuses a sweep whose patterns alone are too many, before they are listed.
fn refuse_the_hopeless(job: &Job, route: &Route, borders: &FxHashSet<[usize; 2]>, ranks: usize) -> Result<()> {
    let patterns: Vec<_> = route.halves.iter().map(|alphabets| count_patterns(alphabets)).collect();
    let longest_list = patterns.iter().copied().fold(0.0, f64::max);
    let states = borders.iter().map(|[left, right]| patterns[*left] * patterns[*right] / 2.0).fold(0.0, f64::max);
    let least = (states * VALUE_BYTES / ranks as f64).max(patterns.iter().sum::<f64>() * PROGRAM_BYTES_PER_LETTER);
    if (longest_list > QUICKLY_LISTED || route.halves.len() > 8) && least > job.memory_left() as f64 {
        let (least, budget) = (Bytes(least as u64), job.control().memory());
        bail!(OutOfMemory, "this needs far more than {least} of memory, but the budget is {budget}");
    }
    Ok(())
}
