//! Counts by number of empty points.
//!
//! A sweep finds the weighted total at enough weights, which are interpolated modulo each prime.
//! A region of n free points takes n + 1 weights for each prime, so it costs about n counts.

use num_bigint::BigUint;

use super::method::Method;
use super::ranks::on_all_ranks;
use super::shortcut::{Shortcut, faster_frontier};
use crate::Result;
use crate::go::Board;
use crate::go::modular::{Basis, Prime, interpolate_at_squares, primes_for_points};
use crate::go::question::Question;
use crate::go::sweep::{Channel, Division, Plan, Schedule, announce};
use crate::go::workers::{map_in_parallel, threads_for};
use crate::runtime::Job;

/// The cost of one scalar modular product, in steps of one value.
const WORK_PER_PRODUCT: u64 = 20;
/// Residues, coefficients and results each take about four bytes for a channel.
const BYTES_PER_CHANNEL: u64 = 16;

/// The numbers of legal positions in which 0, 1, 2, ... of the free points are empty.
pub fn count_by_empty_points(job: &Job, board: &Board) -> Result<Vec<BigUint>> {
    on_all_ranks(job, board, || count_regions(job, board, faster_frontier))
}

/// One for each coefficient and prime.
fn channels_for(free_points: usize) -> usize {
    (free_points + 1) * primes_for_points(free_points)
}

pub(super) fn count_regions(job: &Job, board: &Board, shortcut: Shortcut) -> Result<Vec<BigUint>> {
    if !board.is_legal() {
        return Ok(vec![BigUint::ZERO; board.free_points() + 1]);
    }
    let _results = job.reserve(channels_for(board.free_points()) as u64 * BYTES_PER_CHANNEL, "the table of counts")?;
    let division = Division::new(job, board)?;
    let methods = division.regions.iter().map(|region| Method::new(job, region, Question::WeightedTotal, shortcut));
    let methods: Vec<_> = methods.collect::<Result<_>>()?;
    let costs = methods
        .iter()
        .zip(&division.regions)
        .map(|(method, region)| method.cost(job, channels_for(region.free_points())));
    announce(job, &costs.collect::<Result<Vec<_>>>()?)?;

    let tables = methods.iter().map(|method| match method {
        Method::Sweep(plan) => sweep_region(job, plan),
        Method::Frontier(frontier) => frontier.count_by_empty_points(),
    });
    let tables: Vec<_> = tables.collect::<Result<_>>()?;
    let mut factors = division.placements.iter().map(|placement| &tables[placement.region]);
    factors.try_fold(vec![BigUint::from(1u8)], |product, factor| multiply(job, &product, factor))
}

fn sweep_region(job: &Job, plan: &Plan) -> Result<Vec<BigUint>> {
    let free_points = plan.region.free_points();
    let (schedule, terms) = (Schedule::new(job, plan, channels_for(free_points))?, free_points + 1);
    let primes: Vec<_> = Prime::all().take(primes_for_points(free_points)).collect();
    let values = schedule.totals(|index| Channel::weighted(primes[index / terms], (index % terms) as u32))?;

    // The sweep gives an empty point the square of its weight.
    let threads = threads_for(job, (schedule.channels * terms) as u64 * WORK_PER_PRODUCT);
    let interpolate = |index: usize| interpolate_at_squares(primes[index], &values[index * terms..][..terms]);
    let by_prime = map_in_parallel(job, threads, primes.len(), interpolate)?;
    let basis = Basis::new(job, &primes)?;
    (0..terms).map(|term| basis.combine(job, by_prime.iter().map(|coefficients| coefficients[term]))).collect()
}

/// The product of two polynomials.
fn multiply(job: &Job, first: &[BigUint], second: &[BigUint]) -> Result<Vec<BigUint>> {
    let mut product = vec![BigUint::ZERO; first.len() + second.len() - 1];
    for (shift, factor) in first.iter().enumerate() {
        job.check()?;
        product[shift..].iter_mut().zip(second).for_each(|(sum, term)| *sum += factor * term);
    }
    Ok(product)
}
