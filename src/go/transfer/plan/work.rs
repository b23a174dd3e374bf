//! The work of a sweep's steps, from which progress and forecasts are told. The constants are measured.

use super::footprint::ArraySize;
use super::{ModulusBatch, OtherPart, Step, SweepPlan};
use crate::go::problem::Question;

/// For each state of one pattern of each passive class, and each point: following the indexes, whatever the lanes.
const INDEX_WORK: f64 = 4.0;
/// Loading and storing a residue.
const COPY_WORK: f64 = 3.0;
/// For each prime of a tile, however small that is: in a plane of its own, and in a deep one.
const TILE_WORK: f64 = 300.0;
const DEEP_TILE_WORK: f64 = 150.0;
/// For each byte that the system has to map and clear.
const FRESH_BYTE_WORK: f64 = 2.0;
/// For each byte of programs and partition maps that is built.
const PREPARING_WORK: f64 = 20.0;
/// For each state that a join reads: following the indexes, and then for each modulus.
const JOIN_INDEX_WORK: f64 = 8.0;
const JOIN_WORK: f64 = 10.0;
/// Base extension of one value: for each of its primes, and for each pair of a known and a new one.
const EXTENSION_WORK: f64 = 1.5;
const PRODUCT_WORK: f64 = 0.4;
/// An array of more states than this has lane batches that outgrow the cache.
const STATES_IN_CACHE: f64 = 1e7;
/// The work then grows by this share for each doubling of the states.
const SLOWING_PER_DOUBLING: f64 = 0.07;

impl SweepPlan<'_> {
    /// The work of building what all sweeps share.
    pub(in crate::go::transfer) fn preparing_work(&self) -> f64 {
        self.footprint.shared_bytes * PREPARING_WORK
    }

    pub(in crate::go::transfer) fn sweep_work(&self, batch: ModulusBatch) -> f64 {
        self.route.steps.iter().map(|step| self.step_work(*step, batch)).sum()
    }

    pub(in crate::go::transfer) fn step_work(&self, step: Step, batch: ModulusBatch) -> f64 {
        match step {
            Step::Start(_) => 0.0,
            Step::Pass { pass, keeps_source, free_behind } => self.pass_work(pass, keeps_source, free_behind, batch),
            Step::Join { join, row } => {
                let (join, moduli) = (self.route.joins[join], self.moduli_at(batch, row));
                let is_last = row >= (self.component.rows() - 1) / 2;
                let planes = if is_last {
                    batch.planes
                } else {
                    self.planes_at(batch, row * self.component.columns) * self.depth
                };
                let array = self.footprint.array(join.border);
                let is_halved = join.skips_mirror_images || join.other_part == OtherPart::Rotated;
                let states = if is_halved { array.states / 2.0 } else { array.states };
                let arrays = if join.other_part == OtherPart::Reflected { 1.0 } else { 2.0 };
                let per_state = JOIN_INDEX_WORK + JOIN_WORK * moduli as f64 + arrays * extension_work(planes, moduli);
                states * straight_share(join.border.is_kinked) * per_state * slowing(array)
            }
        }
    }

    fn pass_work(&self, pass: usize, keeps_source: bool, free_behind: usize, batch: ModulusBatch) -> f64 {
        let pass = self.route.passes[pass];
        let [from, to] = [pass.from, pass.to].map(|border| self.footprint.array(border));
        let legs = usize::from(pass.from.is_kinked) + usize::from(pass.to.is_kinked);
        let points = legs * self.halves[pass.halfway].columns;
        let [before, planes] =
            [free_behind.saturating_sub(points), free_behind].map(|free| self.planes_at(batch, free) * self.depth);
        let is_recycled = matches!(self.question, Question::ByLength { .. } | Question::ResiduesByLength);
        let (passive, fresh_planes) = (
            1 - pass.from.active,
            if pass.is_in_place(keeps_source) || is_recycled { planes - before } else { planes },
        );

        let tile_work = if self.depth == 1 { TILE_WORK } else { DEEP_TILE_WORK };
        let arithmetic = |array: ArraySize| array.states * planes as f64 + array.class_states[passive] * INDEX_WORK;
        let copying = |array: ArraySize| (array.states * COPY_WORK + array.tiles * tile_work) * planes as f64;
        let mean = |work: &dyn Fn(ArraySize) -> f64| (work(from) + work(to)) / 2.0;
        (mean(&arithmetic) * points as f64 + mean(&copying)) * slowing(to)
            + from.states * extension_work(before, planes)
            + to.states * fresh_planes as f64 * batch.size.bytes() as f64 * FRESH_BYTE_WORK
    }
}

/// The share of an array's room that the states of its border take.
fn straight_share(is_kinked: bool) -> f64 {
    if is_kinked { 1.0 } else { 0.6 }
}

fn extension_work(known: usize, wanted: usize) -> f64 {
    if wanted <= known {
        0.0
    } else {
        wanted as f64 * EXTENSION_WORK + (known * (wanted - known)) as f64 * PRODUCT_WORK
    }
}

fn slowing(array: ArraySize) -> f64 {
    slowing_at(array.states)
}

/// The factor by which the work on each of so many `states` exceeds that on a few.
pub(super) fn slowing_at(states: f64) -> f64 {
    1.0 + (states / STATES_IN_CACHE).log2().max(0.0) * SLOWING_PER_DOUBLING
}
