//! What the transfer matrix will do and need for a component, worked out before anything large is built.
//!
//! A *sweep* takes all steps of the component's [`Route`], for one [`ModulusBatch`]. If memory is short, a count makes
//! several sweeps with small batches.

mod footprint;
mod rank_assignment;
mod rough_work;
mod route;
mod work;

pub use rough_work::{rough_least_cost, rough_work};
pub use route::{Border, Join, OtherPart, Pass, Step};

use std::ops::RangeInclusive;

use super::arithmetic::{BaseExtension, LaneModuli, NARROWEST_PACK};
use super::memory::Layout;
use super::states::{DEPTH, HalfRow, PartitionCounts};
use crate::Result;
use crate::go::modular::{PrimeSize, primes_for_points};
use crate::go::problem::{Component, Question};
use crate::runtime::{Job, Reservation};
use footprint::{Footprint, refuse_if_far_too_large};
use rank_assignment::assign_ranks;
use route::Route;

/// A plan takes this many times the bytes of its largest lists, because lists have spare room and hash tables.
const LIST_OVERHEAD: usize = 3;
const FEWEST_PRIMES_FOR_DEPTH: usize = 24;
const MOST_PLANES_TO_EXTEND: usize = 48;
const MEMORY_USE: &str = "planning the sweep";

/// A route through a component, with its sizes.
pub struct SweepPlan<'a> {
    pub component: &'a Component,
    pub(super) question: Question,
    pub(super) route: Route,
    /// The patterns of each of the route's half rows.
    pub(super) halves: Vec<HalfRow>,
    /// The primes that a plane holds side by side. With many primes a plan is *deep*: they fill the SIMD lanes, so
    /// tiles are copied without being transposed.
    pub(super) depth: usize,
    /// The number of MPI ranks that share the work.
    ranks: usize,
    footprint: Footprint,
    /// The plans of all components of a board exist at once, and there can be many.
    _memory: Reservation<'a>,
}

/// The moduli that one sweep serves.
#[derive(Clone, Copy)]
pub struct ModulusBatch {
    pub moduli: usize,
    /// The most moduli for which an array has residues: a plane each, unless the plan is deep. They are the first
    /// ones, and the join derives the others from them.
    pub planes: usize,
    /// A batch of short primes has only one.
    pub size: PrimeSize,
}

impl<'a> SweepPlan<'a> {
    /// The plan for the job's cluster.
    pub fn new(job: &'a Job<'a>, component: &'a Component, question: Question) -> Result<Self> {
        Self::for_ranks(job, component, question, job.control().cluster().ranks())
    }

    pub fn for_ranks(job: &'a Job<'a>, component: &'a Component, question: Question, ranks: usize) -> Result<Self> {
        let has_many_primes = match question {
            Question::ByLength { .. } => primes_for_points(component.free_points()) >= FEWEST_PRIMES_FOR_DEPTH,
            Question::ResiduesByLength => true,
            Question::Total | Question::ByEmptyPoints | Question::ByColours | Question::Occupancy => false,
        };
        if has_many_primes && ranks == 1 {
            let deep = Self::with_depth(job, component, question, ranks, DEPTH)?;
            let least = ModulusBatch { moduli: deep.depth, planes: deep.depth, size: PrimeSize::Long };
            if deep.memory(least, 1) <= job.memory_left() as f64 {
                return Ok(deep);
            }
        }
        Self::with_depth(job, component, question, ranks, 1)
    }

    fn with_depth(
        job: &'a Job<'a>,
        component: &'a Component,
        question: Question,
        ranks: usize,
        depth: usize,
    ) -> Result<Self> {
        job.require_memory((Route::most_steps(component.rows(), question) * size_of::<Step>()) as u64, MEMORY_USE)?;
        let route = Route::new(component, question);
        refuse_if_far_too_large(job, &route, ranks)?;
        let polarities = if component.is_colour_symmetric() && question != Question::ByColours { 2 } else { 1 };
        let halves =
            route.half_rows.iter().map(|alphabets| job.check().map(|()| HalfRow::new(alphabets, polarities, depth)));
        let mut halves: Vec<_> = halves.collect::<Result<_>>()?;
        let mut counts = PartitionCounts::default();
        let footprint = Footprint::new(job, &route, &halves, question, ranks, &mut counts)?;
        if ranks > 1 {
            halves.iter_mut().for_each(|half| assign_ranks(half, ranks, &mut counts));
        }
        let route_bytes = size_of_val(&*route.steps) + route.passes.len() * size_of::<Pass>();
        let list_bytes = route_bytes + halves.iter().map(HalfRow::bytes).sum::<usize>();
        let _memory = job.reserve((size_of::<Self>() + LIST_OVERHEAD * list_bytes) as u64, MEMORY_USE)?;
        Ok(Self { component, question, route, halves, depth, ranks, footprint, _memory })
    }

    /// The number of planes that determine every value with `free_behind` free points behind its border, if known.
    ///
    /// A value of a total lies between 0 and 3^`free_behind`. The other questions always use all planes of their batch.
    fn planes_for_exact_values(&self, free_behind: usize) -> Option<usize> {
        match self.question {
            Question::Total => Some(primes_for_points(free_behind)),
            // Each join derives as many moduli again as there are planes, which takes quadratic time. From some length
            // on it is cheaper to have planes for them, as a deep plan always does.
            Question::ByLength { .. } => match primes_for_points(free_behind) {
                planes @ ..MOST_PLANES_TO_EXTEND if self.depth == 1 => Some(planes),
                _ => Some(primes_for_points(2 * free_behind + self.component.columns)),
            },
            Question::ByEmptyPoints | Question::ByColours | Question::ResiduesByLength | Question::Occupancy => None,
        }
    }

    /// The number of moduli of a `batch` that the join at `row` needs.
    pub(super) fn moduli_at(&self, batch: ModulusBatch, row: usize) -> usize {
        match self.question {
            Question::ByLength { .. } => batch.moduli.min(primes_for_points(self.component.columns * (2 * row + 1))),
            _ => batch.moduli,
        }
    }

    /// The length of the board that each total of the join at `row` is for.
    pub fn lengths_joined_at(&self, row: usize) -> RangeInclusive<usize> {
        match self.question {
            Question::ByLength { .. } | Question::ResiduesByLength => (2 * row).max(1)..=2 * row + 1,
            _ => self.component.rows()..=self.component.rows(),
        }
    }

    /// The states of the largest array.
    pub fn most_states(&self) -> f64 {
        self.footprint.most_states()
    }

    /// The number of planes from which base extension can derive any further modulus, at every step of the route.
    pub(super) fn planes_for_base_extension(&self) -> Option<usize> {
        let free_behind = |step: &Step| if let Step::Pass { free_behind, .. } = step { *free_behind } else { 0 };
        self.planes_for_exact_values(self.route.steps.iter().map(free_behind).max().unwrap_or(0))
    }

    /// Whether a sweep for `batch` would give the right residues.
    pub fn is_valid(&self, batch: ModulusBatch) -> bool {
        let can_extend = self.planes_for_base_extension().is_some_and(|planes| planes <= batch.planes);
        (1..=batch.moduli).contains(&batch.planes)
            && (batch.planes == batch.moduli || can_extend)
            && (batch.size == PrimeSize::Long || batch.moduli == 1)
    }

    /// The number of planes of an array with `free_behind` free points behind its border.
    pub(super) fn planes_at(&self, batch: ModulusBatch, free_behind: usize) -> usize {
        let primes = self.planes_for_exact_values(free_behind).map_or(batch.planes, |planes| planes.min(batch.planes));
        primes.div_ceil(self.depth)
    }

    /// The passive and the active half row of `border`.
    pub(super) fn halves_of(&self, border: Border) -> [&HalfRow; 2] {
        [border.passive_half(), border.active_half()].map(|half| &self.halves[half])
    }

    /// The layout on `rank` of an array whose border has these `halves`, while one side is `active`.
    pub(super) fn layout(
        &self,
        halves: [usize; 2],
        active: usize,
        rank: usize,
        size: PrimeSize,
        counts: &mut PartitionCounts,
    ) -> Layout {
        Layout::new(halves.map(|half| &self.halves[half]), active, [rank, self.ranks], size, counts)
    }

    /// The bytes of one plane of all arrays, on one rank.
    pub(super) fn plane_bytes(&self) -> f64 {
        self.footprint.plane_bytes
    }

    /// The bytes that a sweep needs on `threads` threads.
    pub(super) fn memory(&self, batch: ModulusBatch, threads: usize) -> f64 {
        // Beside the spans of its moduli, a join works on at most one span for each column.
        let span_pairs =
            (batch.moduli.div_ceil(self.depth) + self.component.columns) * self.depth.div_ceil(NARROWEST_PACK);
        let whole_planes = ModulusBatch { planes: batch.planes.next_multiple_of(self.depth), ..batch };
        self.footprint.bytes(whole_planes, threads, span_pairs)
            + BaseExtension::bytes(batch.planes, batch.moduli - batch.planes, threads)
            + (batch.moduli * size_of::<LaneModuli>()) as f64
    }

    /// Gives `emit` the numbers that decide which state each residue of `rank` belongs to after each step: the route,
    /// the order of the patterns and the extents of the tiles. A checkpoint stores a hash of them.
    pub fn describe_order(&self, job: &Job, rank: usize, emit: &mut dyn FnMut(&[u64])) -> Result<()> {
        let (mut counts, mut described) = (PartitionCounts::default(), rustc_hash::FxHashSet::default());
        for step in &self.route.steps {
            let (border, detail) = match *step {
                Step::Start(border) => (border, 0),
                Step::Pass { pass, keeps_source, .. } => (self.route.passes[pass].to, 1 + usize::from(keeps_source)),
                Step::Join { join, .. } => {
                    (self.route.joins[join].border, 3 + self.route.joins[join].other_part as usize)
                }
            };
            let Border { halves, is_kinked, active } = border;
            emit(&[detail, halves[0], halves[1], is_kinked.into(), active].map(|number| number as u64));
            if described.insert((halves, active)) {
                let layout = self.layout(halves, active, rank, PrimeSize::Long, &mut counts);
                layout.tiles().iter().for_each(|tile| emit(&[tile.start as u64, tile.len as u64]));
                job.check()?;
            }
        }
        for half in &self.halves {
            half.patterns.iter().for_each(|pattern| emit(&[pattern.bits()]));
            half.bundles.iter().for_each(|bundle| emit(&[bundle.patterns.end as u64, bundle.owner as u64]));
        }
        Ok(())
    }
}
