//! What a sweep will do and need, worked out before anything large is built.

mod deal;
mod division;
mod footprint;
mod region;
mod route;

pub use division::{Division, Placement};
pub use region::Region;
pub use route::{Border, Gluing, Partner, Pass, Step};

use crate::go::modular::primes_for_points;
use crate::go::question::Question;
use crate::go::sweep::arithmetic::Extension;
use crate::go::sweep::states::{Half, PartitionCounts};
use crate::runtime::{Job, Reservation};
use crate::{Cluster, Result};
use deal::deal;
use footprint::{Footprint, refuse_the_hopeless};
use route::Route;

/// The work of loading and storing one plane of a tile, however small, in steps.
const TILE_STEPS: f64 = 40.0;
/// A gluing's work for each state and channel, in steps.
const GLUE_STEPS: f64 = 4.0;
/// The bytes of a plan over those of its largest lists: lists have spare room, and indexes.
const OVERHEAD: usize = 3;

/// A route through a region, with its sizes.
pub struct Plan<'a> {
    pub region: &'a Region,
    pub question: Question,
    pub cluster: &'a Cluster,
    pub route: Route,
    /// The patterns of the route's halves.
    pub halves: Vec<Half>,
    footprint: Footprint,
    /// All plans of a board exist at once, and there can be many.
    _memory: Reservation<'a>,
}

/// Channels that go through the whole route together.
#[derive(Clone, Copy)]
pub struct Lap {
    pub channels: usize,
    /// The most planes that an array has. The gluing derives the other channels from them.
    pub planes: usize,
}

impl<'a> Plan<'a> {
    pub fn new(job: &'a Job<'a>, region: &'a Region, question: Question) -> Result<Self> {
        let (route, cluster) = (Route::new(region, question), job.control().cluster());
        refuse_the_hopeless(job, &route, cluster.ranks())?;
        let colourings = if region.is_colour_blind() { 2 } else { 1 };
        let halves = route.halves.iter().map(|alphabets| job.check().map(|()| Half::new(alphabets, colourings)));
        let mut halves: Vec<_> = halves.collect::<Result<_>>()?;
        let mut counts = PartitionCounts::default();
        let footprint = Footprint::new(job, &route, &halves, cluster.ranks(), &mut counts)?;
        if cluster.ranks() > 1 {
            halves.iter_mut().for_each(|half| deal(half, cluster.ranks(), &mut counts));
        }
        let lists =
            size_of_val(&*route.steps) + size_of_val(&*route.passes) + halves.iter().map(Half::bytes).sum::<usize>();
        let _memory = job.reserve((size_of::<Self>() + OVERHEAD * lists) as u64, "planning the sweep")?;
        Ok(Self { region, question, cluster, route, halves, footprint, _memory })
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

    /// The bytes of one plane of all arrays, on one rank.
    pub fn plane_bytes(&self) -> f64 {
        self.footprint.plane_bytes
    }

    /// The bytes that a lap needs on `threads` threads.
    pub fn memory(&self, lap: Lap, threads: usize) -> f64 {
        // Beside the spans of its channels, a gluing's walk takes at most one span for each column.
        let glued = lap.channels + self.region.columns;
        self.footprint.bytes(lap.planes, threads, glued)
            + Extension::bytes(lap.planes, lap.channels - lap.planes) as f64
    }

    /// The work of a step, in steps of one value.
    pub fn work(&self, step: Step, lap: Lap) -> f64 {
        match step {
            Step::Start(_) => 0.0,
            Step::Pass { pass, behind, .. } => {
                let pass = self.route.passes[pass];
                let [from, to] = [pass.from, pass.to].map(|border| self.footprint.array(border));
                let legs = usize::from(pass.from.is_kinked) + usize::from(pass.to.is_kinked);
                let points = (legs * self.halves[pass.turn].columns) as f64;
                (from.states.max(to.states) * points + to.tiles * TILE_STEPS) * self.planes_at(lap, behind) as f64
            }
            Step::Glue { gluing, .. } => {
                self.footprint.array(self.route.gluings[gluing].border).states * GLUE_STEPS * lap.channels as f64
            }
        }
    }

    pub fn lap_work(&self, lap: Lap) -> f64 {
        self.route.steps.iter().map(|step| self.work(*step, lap)).sum()
    }
}
